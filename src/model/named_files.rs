//! The files that a solution reads and writes in place of its standard streams, as in USACO and many olympiads.

use std::fmt;
use std::str::FromStr;

/// The longest name that file systems take.
const MAX_NAME: usize = 255;

/// Names in the solution's working folder. `None` leaves that side on its standard stream.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    pub fn is_empty(&self) -> bool {
        self.input.is_none() && self.output.is_none()
    }
}

impl FromStr for NamedFiles {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let [input, output] = text.split(':').collect::<Vec<_>>()[..] else {
            return Err("expected `INPUT:OUTPUT`, such as `sum.in:sum.out`; either side may be empty".into());
        };
        let (input, output) = (file_name(input)?, file_name(output)?);
        // The input would be taken for the answer of a solution that wrote nothing. macOS ignores letter case.
        if let (Some(input), Some(output)) = (&input, &output)
            && input.eq_ignore_ascii_case(output)
        {
            return Err("the input and the output need different names".into());
        }
        Ok(Self { input, output })
    }
}

impl fmt::Display for NamedFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [input, output] = [&self.input, &self.output].map(|name| name.as_deref().unwrap_or_default());
        write!(f, "{input}:{output}")
    }
}

fn file_name(text: &str) -> Result<Option<String>, String> {
    let name = text.trim();
    if name.is_empty() {
        return Ok(None);
    }
    let has_folder = name.contains(['/', '\\']) || name == "." || name == "..";
    if has_folder || name.contains(char::is_control) || name.len() > MAX_NAME {
        return Err(format!("`{name}` is not a file's bare name, such as `sum.in`"));
    }
    Ok(Some(name.to_owned()))
}
