//! What the fuzz targets do with their bytes. Each must end without a panic, and keep what it asserts.

use crate::check::{self, Decision};
use crate::diag::Source;
use crate::edit::NewInput;
use crate::import::{StatedInterface, Statement};
use crate::model::{Comparison, Mode, Signature, Type, Value, wire};
use crate::schema::{Constraints, Halted, Instance, Probe, Schema, Space};
use crate::{explain, import, text};

const SIGNATURE: &str = "long f(int n, long m, double x, char c, String s, int[] a, int[] b, String[] grid)";

fn text_of(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

fn types() -> impl Iterator<Item = Type> {
    let scalars = [Type::Int, Type::Long, Type::Double, Type::Char, Type::Boolean, Type::String];
    scalars
        .into_iter()
        .chain([Type::ListNode, Type::TreeNode])
        .flat_map(|ty| [ty.clone().array().array(), ty.clone().array(), ty])
}

fn example() -> (Signature, Vec<Value>) {
    let signature: Signature = SIGNATURE.parse().expect("the signature is sound");
    let args: Vec<Value> = serde_json::from_str(r#"[2, 9, 0.5, "x", "ab", [1, 2], [3, 3], ["NY", "YN"]]"#)
        .expect("so is the input");
    let args =
        args.into_iter().zip(&signature.params).flat_map(|(arg, param)| arg.coerce(&param.ty)).collect();
    (signature, args)
}

/// A signature reads back as it is shown.
pub fn signature(bytes: &[u8]) {
    if let Ok(signature) = text_of(bytes).parse::<Signature>() {
        assert_eq!(signature.to_string().parse(), Ok(signature));
    }
}

/// A literal, in TopCoder's notation or in LeetCode's, is of the type that was asked for.
pub fn literal(bytes: &[u8]) {
    let text = text_of(bytes);
    for ty in types() {
        let in_leetcodes = crate::model::literal::value(&text).and_then(|value| value.coerce(&ty));
        for value in [import::parse_literal(&text, &ty), in_leetcodes].into_iter().flatten() {
            assert!(value.is(&ty));
        }
    }
    let class: Signature =
        "class A { A(TreeNode t); void f(char c); }".parse().expect("the signature is sound");
    if let Ok(input) = class.parse_input(&text) {
        assert!((0..2).all(|at| class.input_type(&input[..at]).is_ok_and(|ty| input[at].is(&ty))));
    }
}

/// A statement that is read has examples that fit its interface.
pub fn statement(bytes: &[u8]) {
    let Ok(decoded) = text::decode(bytes.to_vec()) else { return };
    if let Ok(statement) = import::read_statement(&Source::new("statement", decoded.text), None) {
        assert_examples_fit(&statement);
    }
}

/// The same for UTF-8 alone, so that the time goes to the readers of HTML and Markdown.
pub fn page(bytes: &[u8]) {
    if let Ok(statement) = import::read_statement(&Source::new("page", text_of(bytes).into_owned()), None) {
        assert_examples_fit(&statement);
    }
}

/// The same for a copied statement that has these bytes for its input section, and after an answer.
pub fn copied(bytes: &[u8]) {
    let text = text_of(bytes);
    page(format!("Input\n{text}\nOutput\nSample Input 1\n1\nSample Output 1\n1\n{text}").as_bytes());
}

/// The same for a LeetCode statement, with a solution in any of its languages after the first NUL.
pub fn leetcode(bytes: &[u8]) {
    const STUB: &str = "class Solution:\n  def f(self, a: List[List[int]], s: str, root: TreeNode) -> int:";
    let text = text_of(bytes);
    let (page, code) = text.split_once('\0').unwrap_or((&text, STUB));
    for name in ["s.cpp", "s.java", "s.py", "s.rs"] {
        let solution = Source::new(name, code.to_owned());
        if let Ok(statement) = import::read_statement(&Source::new("page", page.to_owned()), Some(&solution))
        {
            assert_examples_fit(&statement);
        }
    }
}

pub(crate) fn assert_examples_fit(statement: &Statement) {
    assert_eq!(statement.examples.is_empty(), statement.interface == StatedInterface::Interactive);
    for example in &statement.examples {
        match (&statement.interface, &example.input, &example.expected) {
            (StatedInterface::Call(signature), NewInput::Args(args), Some(expected)) => {
                let args: Vec<Value> = args.iter().map(|(_, arg)| arg.clone()).collect();
                assert!(expected.is(&signature.answer_type(&args)));
                let typed = signature.coerce_input(args.clone()).expect("the arguments fit");
                assert!(typed.iter().zip(&args).all(|(typed, arg)| typed.total_cmp(arg).is_eq()));
            }
            (StatedInterface::Stdio, NewInput::Text(input), Some(Value::Str(expected))) => {
                assert!([input, expected].iter().all(|text| text.is_empty() || text.ends_with('\n')));
            }
            _ => panic!("{example:?} is no example of {:?}", statement.interface),
        }
    }
}

/// The description of an input that a statement gives loads, and accepts the statement's samples.
pub fn facts(bytes: &[u8]) {
    import::describe_outline(&text_of(bytes));
}

/// Constraints from sentences load again as they are written, and accept the example.
pub fn sentences(bytes: &[u8]) {
    let (signature, args) = example();
    let sentences: Vec<_> = text_of(bytes).lines().map(String::from).collect();
    let understood = import::understand(&signature, &sentences, std::slice::from_ref(&args));
    assert_eq!(reloaded(&understood.constraints, &signature).check_args(&args).err(), None);
}

/// `params` that load mean the same once they are written and loaded again.
pub fn constraints(bytes: &[u8]) {
    let (signature, args) = example();
    if let Ok(constraints) = toml::from_str::<Constraints>(&text_of(bytes))
        && let Ok(schema) = signature.schema(constraints.clone())
    {
        let accepts = |schema: &Schema| schema.check_args(&args).is_ok();
        assert_eq!(accepts(&reloaded(&constraints, &signature)), accepts(&schema));
    }
}

fn reloaded(constraints: &Constraints, signature: &Signature) -> Schema {
    let written: String =
        constraints.0.iter().map(|(name, constraint)| format!("{name} = {constraint}\n")).collect();
    signature.schema(toml::from_str(&written).expect(&written)).expect(&written)
}

/// Bounds for the names of [`FORMAT`], which keep its inputs small.
const PARAMS: &str = "t.range = [0, 3]\nn.range = [0, 6]\nq.range = [0, 6]\na.each.range = [-9, 9]\nw = { decimals = 2, range = [0, 9] }\n\
                      s = { length = [1, 4], chars = 'ab' }\nrest = { line = true, length = [0, 4], chars = 'a ' }";
const FORMAT: &str =
    "t\nrepeat t {\nn q\na[n]\ns\nrepeat n { u v }\nrepeat q { either kind {\n1 x w\n\"ASK\" x\n} }\n}\nrest";

/// A format has a mistake that lies within it, or else reads the text after the first `|`, and what is drawn by it.
pub fn format(bytes: &[u8]) {
    let text = text_of(bytes);
    let (format, input) = text.split_once('|').unwrap_or((&text, ""));
    match Schema::parse(format, "", &[]) {
        Ok(schema) => {
            read_and_write(&schema, input.as_bytes());
            draw_and_shrink(&schema);
        }
        Err(mistakes) => assert!(mistakes.iter().all(|mistake| format.get(mistake.span.clone()).is_some())),
    }
}

/// The bytes are rules, one on each line. What is drawn and shrunk under them keeps them.
pub fn rules(bytes: &[u8]) {
    let text = text_of(bytes);
    let rules: Vec<_> = text.lines().take(4).collect();
    if let Ok(schema) = Schema::parse(FORMAT, PARAMS, &rules) {
        draw_and_shrink(&schema);
    }
}

/// Any text is legal, or is told on which of its lines it is not.
pub fn input(bytes: &[u8]) {
    let rules = ["forest(n, u, v)", "distinct(x)", "a[i] * a[i + 1] < n * q", "sum(len(s)) <= 9"];
    read_and_write(&Schema::parse(FORMAT, PARAMS, &rules).expect("the description is sound"), bytes);
}

fn read_and_write(schema: &Schema, input: &[u8]) {
    match schema.check_text(input) {
        Ok(instance) => assert_eq!(schema.check_text(schema.write(&instance).as_bytes()), Ok(instance)),
        Err(violation) => {
            assert!(violation.line.is_none_or(|line| line <= input.split(|byte| *byte == b'\n').count()))
        }
    }
}

fn draw_and_shrink(schema: &Schema) {
    /// Takes every candidate, once it has read back as it was written.
    struct Legal<'a>(&'a Schema);

    impl Probe for Legal<'_> {
        fn first_failing(
            &mut self,
            candidates: &mut dyn Iterator<Item = Instance>,
        ) -> Result<Option<usize>, Halted> {
            let Some(candidate) = candidates.next() else { return Ok(None) };
            assert_eq!(self.0.check_text(self.0.write(&candidate).as_bytes()), Ok(candidate));
            Ok(Some(0))
        }
    }

    let Ok(space) = Space::new(schema, None, &[]) else { return };
    let drawn = space.draw(0, 4);
    assert_eq!(Legal(schema).first_failing(&mut [drawn.clone()].into_iter()), Ok(Some(0)));
    assert_eq!(space.shrink(drawn, &mut Legal(schema), &|| false), Ok(()));
}

/// A harness's reply is of the declared type, and crosses again unchanged.
pub fn reply(bytes: &[u8]) {
    for ty in types() {
        if let Ok(value) = wire::decode_reply(bytes, &ty) {
            let again = wire::decode_reply(&wire::encode_all(std::slice::from_ref(&value)), &ty);
            assert_eq!(again.map(|again| again.to_string()), Ok(value.to_string()));
        }
    }
}

/// The bytes are two texts with a `|` between. A stricter mode accepts no more, and a diff is printable.
pub fn compare(bytes: &[u8]) {
    let mut texts = bytes.splitn(2, |&byte| byte == b'|');
    let (expected, actual) = (texts.next().unwrap_or_default(), texts.next().unwrap_or_default());
    let accepted = Mode::ALL.map(|mode| {
        let comparison = Comparison { mode, ..Comparison::default() };
        let Decision::Reject(mismatch) = check::compare_text(expected, actual, &comparison) else {
            return true;
        };
        let diff = explain::diff_text(expected, actual, mismatch.offsets, |a, b| {
            check::lines_match(a, b, &comparison)
        });
        assert!(diff.iter().flat_map(|line| &line.spans).all(|span| !span.text.contains(char::is_control)));
        false
    });
    assert!(accepted.is_sorted_by(|looser, stricter| looser >= stricter));
    assert_eq!(accepted[2], expected == actual);
}

/// A Polygon package that is read names no file outside its folder.
pub fn polygon(bytes: &[u8]) {
    let root = std::path::Path::new("no such package");
    let source = Source::new(root.join("problem.xml"), text_of(bytes).into_owned());
    if let Ok(package) = crate::package::read_polygon(source, root, &mut Vec::new()) {
        let cases = package.suite.cases.iter().map(|case| &*case.file);
        assert!(cases.chain(package.suite.problem.programs()).all(|path| path.starts_with(root)));
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    /// The seeds include every input on which a target has ever failed.
    #[test]
    fn every_seed_passes_its_target() {
        let targets = [
            ("signature", super::signature as fn(&[u8])),
            ("literal", super::literal),
            ("statement", super::statement),
            ("page", super::page),
            ("copied", super::copied),
            ("leetcode", super::leetcode),
            ("sentences", super::sentences),
            ("facts", super::facts),
            ("constraints", super::constraints),
            ("format", super::format),
            ("rules", super::rules),
            ("input", super::input),
            ("reply", super::reply),
            ("compare", super::compare),
            ("polygon", super::polygon),
        ];
        for (name, target) in targets {
            let folder = match name {
                "statement" | "page" => format!("{name}s"),
                _ => format!("fuzz/{name}"),
            };
            let seeds =
                fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(folder));
            assert!(seeds.unwrap().map(|seed| target(&fs::read(seed.unwrap().path()).unwrap())).count() > 0);
        }
    }
}
