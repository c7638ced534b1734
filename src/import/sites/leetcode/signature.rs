//! The signature: the solution's types, under the statement's names.
//!
//! A solution may have helpers beside the method that is called, and may have renamed its parameters. The examples tell
//! which method is meant, and what the constraints will call each parameter.

use super::examples::UntypedExample;
use crate::diag::Diagnostic;
use crate::import::StubLanguage;
use crate::import::declared::{Declarations, DeclaredMethod, type_named};
use crate::import::page::Page;
use crate::model::{Param, Signature, Type, Value};
use crate::text::{counted, listed};

const SOLUTION: &str = "Solution";

pub struct SignatureFinder<'a> {
    pub page: &'a Page<'a>,
    pub declared: &'a Declarations<'a>,
    pub examples: &'a [UntypedExample<'a>],
    /// All of the statement's words.
    pub words: &'a [&'a str],
}

/// Rust spells `twoSum` as `two_sum`.
fn are_alike(one: &str, other: &str) -> bool {
    one.replace('_', "").eq_ignore_ascii_case(&other.replace('_', ""))
}

impl SignatureFinder<'_> {
    pub fn find(&self) -> Result<Signature, Diagnostic> {
        match self.examples[0].class() {
            Some(class) => self.of_class(class),
            None => self.of_method(),
        }
    }

    fn lacks(&self, what: String) -> Diagnostic {
        Diagnostic::error(format!("this file has no {what}"))
            .in_file(&self.declared.source.path)
            .help("give `-s` this problem's solution, or its stub from the site's editor")
    }

    fn of_method(&self) -> Result<Signature, Diagnostic> {
        let mut methods = self.declared.methods_of(SOLUTION);
        methods.retain(|method| method.name != SOLUTION);
        let names: Vec<&str> = self.examples[0].input.iter().filter_map(|(name, _)| *name).collect();
        let calls =
            |method: &DeclaredMethod| self.declared.source.text.matches(&format!("{}(", method.name)).count();
        let shared = |method: &DeclaredMethod| {
            method.params.iter().filter(|(own, _)| names.iter().any(|name| are_alike(name, own))).count()
        };
        // A helper is called from elsewhere, and seldom has just the statement's parameters.
        methods.sort_by_cached_key(|method| {
            let has_arity = method.params.len() == self.examples[0].input.len();
            (!has_arity, shared(method) < method.params.len(), calls(method) > 1)
        });
        let mut refusal = None;
        for method in methods {
            match self.fitted(method, &names) {
                Ok(signature) => return Ok(signature),
                Err(cause) => refusal = refusal.or(Some(cause)),
            }
        }
        Err(refusal.unwrap_or_else(|| self.lacks(format!("class `{SOLUTION}` with a method"))))
    }

    fn fitted(&self, method: &DeclaredMethod, names: &[&str]) -> Result<Signature, Diagnostic> {
        let mut signature = self.typed(method, false)?;
        let example = &self.examples[0];
        if signature.params.len() != example.input.len() {
            let given = if names.is_empty() {
                counted(example.input.len(), "value")
            } else {
                listed(names.iter().map(|name| (*name).to_owned()))
            };
            let takes = counted(signature.params.len(), "argument");
            let error =
                Diagnostic::error(format!("this example gives {given}, but `{}` takes {takes}", method.name));
            let help = "a problem whose own judge builds the arguments is not supported; or is this another problem's solution?";
            return Err(self.page.point(error.help(help), example.text.at));
        }
        let stated = |param: &Param| names.iter().copied().find(|name| are_alike(name, &param.name));
        let same: Option<Vec<&str>> = signature.params.iter().map(stated).collect();
        for (param, name) in signature.params.iter_mut().zip(same.as_deref().unwrap_or(names)) {
            // An example may shorten a name that the constraints have in full.
            if names.len() == example.input.len() && (same.is_some() || !self.is_constrained(&param.name)) {
                (*name).clone_into(&mut param.name);
            }
        }
        self.checked(&signature, method)
    }

    fn is_constrained(&self, name: &str) -> bool {
        name.len() > 1 && self.page.source.text.contains(&format!("{name}.length"))
    }

    /// Parsing sees to all that a signature must keep, and to which argument a `void` method changes.
    fn checked(&self, signature: &Signature, method: &DeclaredMethod) -> Result<Signature, Diagnostic> {
        let parsed = signature.to_string().parse::<Signature>();
        let signature = parsed.map_err(|cause| self.declared.point(Diagnostic::error(cause), method))?;
        for example in self.examples {
            if let Err(cause) = example.typed(&signature) {
                let error = Diagnostic::error(format!("this example does not fit `{signature}`: {cause}"));
                let help =
                    "a problem whose own judge builds the arguments or reads the result is not supported";
                return Err(self.page.point(error.help(help), example.text.at));
            }
        }
        Ok(signature)
    }

    fn of_class(&self, class: &str) -> Result<Signature, Diagnostic> {
        let declared = self.declared.methods_of(class);
        if declared.is_empty() {
            return Err(self.lacks(format!("class `{class}`, which the examples call")));
        }
        let calls = self
            .examples
            .iter()
            .flat_map(|example| example.input.first())
            .flat_map(|(_, calls)| calls.elements().into_owned());
        let called: Vec<String> =
            calls.filter_map(|call| if let Value::Str(name) = call { Some(name) } else { None }).collect();
        let constructor = declared.iter().find(|method| method.name == class);
        let params =
            constructor.map(|constructor| self.typed(constructor, true)).transpose()?.map(|it| it.params);
        let mut signature = Signature::new(Type::Void, class.to_owned(), params.unwrap_or_default());
        for method in declared.iter().filter(|method| method.name != class) {
            let name = called
                .iter()
                .find(|name| are_alike(name, &method.name))
                .cloned()
                .or_else(|| self.specified(&method.name));
            if let Some(name) =
                name.filter(|name| signature.methods.iter().all(|known| known.method != *name))
            {
                signature.methods.push(Signature { method: name, ..self.typed(method, false)? });
            }
        }
        if let Some(missing) = called
            .iter()
            .find(|name| *name != class && signature.methods.iter().all(|it| it.method != **name))
        {
            return Err(self.lacks(format!("method `{missing}` in `{class}`")));
        }
        self.checked(&signature, declared[0])
    }

    /// The statement's spelling of a method, if it specifies that one.
    fn specified(&self, method: &str) -> Option<String> {
        let is_specified =
            |word: &&&str| are_alike(word, method) && self.page.source.text.contains(&format!(" {word}("));
        self.words.iter().find(is_specified).map(|word| (*word).to_owned())
    }

    /// The statement's spelling of a name, or else the site's for other languages.
    fn spelled(&self, name: &str) -> String {
        if self.declared.language != StubLanguage::Rust || self.words.contains(&name) {
            return name.to_owned();
        }
        let mut parts = name.trim_start_matches("r#").split('_');
        let first = parts.next().unwrap_or_default().to_owned();
        let camel = parts.fold(first, |name, part| {
            let (initial, rest) = part.split_at(part.ceil_char_boundary(1));
            name + &initial.to_uppercase() + rest
        });
        let stated = self.words.iter().find(|word| name.contains('_') && are_alike(word, name));
        stated.map_or(camel, |word| (*word).to_owned())
    }

    fn typed(&self, method: &DeclaredMethod, is_constructor: bool) -> Result<Signature, Diagnostic> {
        let ty = |written: &str, of: &str| {
            let error = match type_named(written, self.declared.language) {
                Ok(ty) => return Ok(ty),
                Err(_) if written.is_empty() => Diagnostic::error(format!("{of} has no type here"))
                    .help("annotate it as the site's stub does, as in `def f(self, nums: List[int]) -> int:`"),
                Err(word) => Diagnostic::error(format!("the type `{word}` is not supported"))
                    .help("the types are numbers, booleans, characters, strings, `ListNode`, `TreeNode` and lists of them"),
            };
            Err(self.declared.point(error, method))
        };
        let param = |(name, written): &(String, String)| {
            Ok(Param { name: self.spelled(name), ty: ty(written, &format!("`{name}`"))? })
        };
        let params = method.params.iter().map(param).collect::<Result<_, Diagnostic>>()?;
        let returns = if is_constructor { Type::Void } else { ty(&method.returns, "the result")? };
        Ok(Signature::new(returns, self.spelled(&method.name), params))
    }
}
