//! What a roster's column holds, by its heading.

/// Those that can name a student in the gradebook come first, the fittest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Id,
    Username,
    Email,
    Name,
    FirstName,
    LastName,
    Other,
}

impl Column {
    pub fn of(heading: &str, position: usize) -> Self {
        let letters: String =
            heading.to_lowercase().chars().filter(|character| character.is_alphanumeric()).collect();
        match letters.as_str() {
            "id" | "studentid" | "userid" | "idnumber" | "studentnumber" | "sid" | "sisuserid"
            | "identifier" => Self::Id,
            "username" | "login" | "sisloginid" | "netid" | "githubusername" => Self::Username,
            email
                if !heading.contains('@')
                    && ["email", "mail"].iter().any(|start| email.starts_with(start)) =>
            {
                Self::Email
            }
            "name" | "fullname" | "studentname" => Self::Name,
            // Further right, this is more likely a role in a table that has no header.
            "student" if position == 0 => Self::Name,
            "firstname" | "givenname" => Self::FirstName,
            "lastname" | "surname" | "familyname" => Self::LastName,
            _ => Self::Other,
        }
    }

    /// Whether no two students have the same there.
    pub fn is_unique(self) -> bool {
        self <= Self::Email
    }
}
