//! A problem that is solved by a Rust function.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::native::{Function, Native};
use super::{Signature, Type, Value};

type Erased<Output> = Arc<dyn Fn(&[Value]) -> Option<Output> + Send + Sync>;

/// A problem and the Rust function that solves it.
///
/// | in the signature | in Rust |
/// | --- | --- |
/// | `int`, `long`, `double` | `i32`, `i64`, `f64` |
/// | `boolean`, `char`, `String` | `bool`, `char`, `String` |
/// | `T[]` | `Vec<T>` |
///
/// A signature that is not the function's, or `params` that do not fit it, end every command with an error.
#[derive(Clone)]
pub struct Solver {
    pub(crate) name: String,
    pub(crate) params: String,
    /// Narrower `params`, for generated inputs only.
    pub(crate) generated: String,
    pub(crate) rule: Option<Rule>,
    /// Whether it comes with the judge, and so is in every project.
    pub(crate) is_shipped: bool,
    signature: String,
    /// The function's result type, then its parameters' types.
    types: (Type, Vec<Type>),
    function: Erased<Value>,
}

impl Solver {
    /// A problem with this name and a signature in Java's spelling, such as `long sum(int[] values)`.
    ///
    /// The function runs in a process of its own, so a panic, a stack overflow or an endless loop is a verdict.
    pub fn new<Params, Output: Native>(
        name: &str,
        signature: &str,
        function: impl Function<Params, Output>,
    ) -> Self {
        Self {
            name: name.to_owned(),
            params: String::new(),
            generated: String::new(),
            rule: None,
            is_shipped: false,
            signature: signature.to_owned(),
            types: (Output::ty(), function.param_types()),
            function: Arc::new(move |args| function.call(args).map(Native::into_value)),
        }
    }

    /// Constrains the parameters, in the TOML of a `params` table: `values = { length = [1, 50] }`.
    #[must_use]
    pub fn params(self, params: &str) -> Self {
        Self { params: params.to_owned(), ..self }
    }

    /// Adds a constraint that `params` cannot say: a function of the same parameters that tells why an
    /// input is illegal. It sees only inputs that keep the `params`.
    #[must_use]
    pub fn rule<Params>(self, rule: impl Function<Params, Result<(), String>>) -> Self {
        Self { rule: Some(Rule(Arc::new(move |args| rule.call(args)))), ..self }
    }

    pub(crate) fn shipped(self) -> Self {
        Self { is_shipped: true, ..self }
    }

    pub(crate) fn generated(self, params: &str) -> Self {
        Self { generated: params.to_owned(), ..self }
    }

    pub(crate) fn signature(&self) -> Result<Signature, String> {
        let signature: Signature = self.signature.parse()?;
        let (returns, params) = &self.types;
        if signature.returns == *returns && signature.params.iter().map(|param| &param.ty).eq(params) {
            return Ok(signature);
        }
        let params: Vec<_> = params.iter().map(Type::to_string).collect();
        Err(format!("`{signature}` is not its function's signature, `{returns} ({})`", params.join(", ")))
    }

    pub(crate) fn solve(&self, args: &[Value]) -> Option<Value> {
        (self.function)(args)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("name", &self.name).finish_non_exhaustive()
    }
}

/// A constraint that is written in Rust.
#[derive(Clone)]
pub struct Rule(Erased<Result<(), String>>);

impl Rule {
    pub fn check(&self, args: &[Value]) -> Result<(), String> {
        match catch_unwind(AssertUnwindSafe(|| (self.0)(args))) {
            Ok(Some(result)) => result,
            Ok(None) => Err("the problem's rule does not take the parameters of its signature".into()),
            Err(_) => Err("the problem's rule panicked on this input".into()),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Rule")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn repeat(text: String, times: i32) -> Vec<String> {
        vec![text; times as usize]
    }

    #[test]
    fn a_plain_function_is_called_with_values() {
        let solver = Solver::new("Repeat", "String[] repeat(String text, int times)", repeat);
        let a = Value::Str("a".into());
        assert!(solver.signature().is_ok());
        assert_eq!(solver.solve(&[a.clone(), Value::Int(2)]), Some(Value::Array(vec![a.clone(), a])));
    }

    #[test]
    fn a_signature_must_be_the_functions() {
        let solver = Solver::new("Repeat", "String[] repeat(String text, long times)", repeat);
        assert!(solver.signature().unwrap_err().ends_with("`String[] (String, int)`"));
    }
}
