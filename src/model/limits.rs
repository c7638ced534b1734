//! What one run may use, and how users spell it.

use std::time::Duration;

use bytesize::{ByteSize, MIB, TIB};

const MAX_DURATION: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// What one run may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// CPU time, summed over threads and children.
    pub time: Duration,
    /// Bytes of resident memory; `None` lifts the limit.
    pub memory: Option<u64>,
    /// Bytes of output.
    pub output: u64,
}

impl Limits {
    /// When a run that does not use its CPU time is stopped all the same.
    pub fn wall(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(2), memory: Some(256 * MIB), output: 64 * MIB }
    }
}

/// Reads `2s`, `500ms` or bare seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let text = text.trim().to_ascii_lowercase();
    let duration = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(&text).ok(),
    };
    duration
        .filter(|duration| !duration.is_zero() && *duration <= MAX_DURATION)
        .ok_or_else(|| "expected a time above zero and at most a week, such as `2s` or `500ms`".into())
}

/// Reads `256MiB`, `64KiB` or bare mebibytes. As in every contest, `256MB` is 256 MiB too.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match &text[number.len()..] {
        "" => "mib".to_owned(),
        unit @ ("k" | "kb" | "m" | "mb" | "g" | "gb") => format!("{}ib", &unit[..1]),
        unit => unit.to_owned(),
    };
    match format!("{number}{unit}").parse() {
        Ok(ByteSize(bytes @ 1..=TIB)) => Ok(bytes),
        _ => Err("expected a size above zero and at most 1TiB, such as `256MiB`".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_people_write_them() {
        for text in ["1.5", "1.5s", "1500ms", "1500 MS"] {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(1500)), "{text}");
        }
        for text in ["0", "-1", "nan", "inf", "1e30", "soon", ""] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_are_binary() {
        for text in ["256", "256MiB", "256 MB", "256m", "0.25GiB"] {
            assert_eq!(parse_size(text), Ok(256 * MIB), "{text}");
        }
        for text in ["0", "-1", "lots", "", "268435456"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
