//! The words that give a statement its structure, in English and in common translations.
//!
//! Markup cannot be relied on to mark a heading or a label, so they are told by these words.

/// Where one spelling starts another, the longer comes first.
pub type Words = &'static [&'static str];

pub const CLASS: Words =
    &["class name", "class", "類別", "類名", "类名", "類", "类", "クラス名", "クラス", "클래스", "Класс"];
pub const METHOD: Words = &["method name", "method"];
pub const PARAMETERS: Words = &["parameters", "參數", "参数", "引数", "Параметры"];
pub const SIGNATURE: Words = &["method signature", "the method signature", "here is the method signature"];
pub const TIME_LIMIT: Words = &["time limit", "時間限制", "时间限制", "時間制限", "시간 제한"];
pub const MEMORY_LIMIT: Words = &["memory limit", "記憶體限制", "内存限制", "メモリ制限", "메모리 제한"];
pub const INPUT: Words = &["input", "輸入", "输入", "入力", "입력", "Ввод"];
#[rustfmt::skip]
pub const RETURNS: Words = &[
    "returns", "return value", "return", "output", "返回值", "返回", "回傳", "傳回", "輸出", "输出", "戻り値",
    "返り値", "出力", "반환값", "반환", "출력", "Возвращает", "Вывод",
];
#[rustfmt::skip]
pub const EXAMPLE: Words = &[
    "example", "sample", "test case", "範例", "范例", "示例", "样例", "例子", "例", "예제", "Пример",
];
/// What stands between an example's answer and its explanation.
pub const REASON: Words = &["reason", "note", "explanation"];
/// What follows the last example.
pub const FOOTER: Words = &["this problem statement is", "back to all problems", "END CUT HERE", "*/"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Definition,
    Constraints,
    Examples,
    Other,
}

#[rustfmt::skip]
const HEADINGS: [(Heading, Words); 4] = [
    (Heading::Definition, &["definition", "definitions", "定義", "定义", "정의", "Определение"]),
    (Heading::Constraints, &[
        "constraints", "input constraints", "限制條件", "限制条件", "約束條件", "约束条件", "约束", "数据范围",
        "制約", "制約条件", "제약 조건", "제한", "Ограничения", "Restricciones", "Restrições", "Contraintes",
        "Einschränkungen",
    ]),
    (Heading::Examples, &[
        "examples", "example", "test cases", "測試例子", "测试例子", "範例", "范例", "示例", "样例", "例子", "例",
        "예제", "Примеры", "Ejemplos", "Exemplos", "Exemples", "Beispiele",
    ]),
    (Heading::Other, &["notes", "note", "limits", "注", "注意", "備註", "备注", "Примечания"]),
];

/// The section that this line opens.
pub fn heading(line: &str) -> Option<Heading> {
    let title = line.trim_matches(|c: char| !c.is_alphanumeric());
    // The 2002 layout has a sentence for a heading.
    if after(&["TopCoder will ensure"], title).is_some() {
        return Some(Heading::Constraints);
    }
    let (heading, _) =
        HEADINGS.iter().find(|(_, words)| words.iter().any(|w| w.eq_ignore_ascii_case(title)))?;
    Some(*heading)
}

/// What follows the word that the text starts with.
pub fn after<'a>(words: &[&str], text: &'a str) -> Option<&'a str> {
    words.iter().find_map(|word| {
        let (start, rest) = text.split_at_checked(word.len())?;
        let is_whole = !rest.starts_with(|c: char| c.is_ascii_alphabetic());
        if is_whole && start.eq_ignore_ascii_case(word) { Some(rest) } else { None }
    })
}

pub fn is_bullet(c: char) -> bool {
    matches!(c, '-' | '*' | '•' | '◦' | '·' | '–')
}

pub fn is_colon(c: char) -> bool {
    matches!(c, ':' | '：')
}

/// A line without its indentation and its bullet.
pub fn unbulleted(line: &str) -> &str {
    line.trim_start_matches(|c: char| c.is_whitespace() || is_bullet(c))
}

/// Whether a line is blank, or is no-break spaces that a wrong encoding made `????` or `Â Â Â Â` of.
pub fn is_spacer(line: &str) -> bool {
    line.chars()
        .all(|c| c.is_whitespace() || matches!(c, '?' | 'Â' | '牋' | '聽' | char::REPLACEMENT_CHARACTER))
}

pub fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
