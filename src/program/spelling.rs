//! How each language spells the types of a signature.
//!
//! Stubs, the message for a missing method and the harnesses all read this one table, so that a new
//! type is added in one place and they cannot disagree.

use crate::model::Type;

/// One language's names for the types.
#[derive(Debug, Clone, Copy)]
pub struct TypeNames {
    pub int: &'static str,
    pub long: &'static str,
    pub double: &'static str,
    pub boolean: &'static str,
    pub char: &'static str,
    pub string: &'static str,
    /// With `{}` for the element's type.
    pub array: &'static str,
    pub list_node: &'static str,
    pub tree_node: &'static str,
    pub void: &'static str,
}

impl TypeNames {
    pub const CPP: Self = Self {
        int: "int",
        long: "long long",
        double: "double",
        boolean: "bool",
        char: "char",
        string: "string",
        array: "vector<{}>",
        list_node: "ListNode*",
        tree_node: "TreeNode*",
        void: "void",
    };

    pub const JAVA: Self = Self {
        int: "int",
        long: "long",
        double: "double",
        boolean: "boolean",
        char: "char",
        string: "String",
        array: "{}[]",
        list_node: "ListNode",
        tree_node: "TreeNode",
        void: "void",
    };

    pub const PYTHON: Self = Self {
        int: "int",
        long: "int",
        double: "float",
        boolean: "bool",
        char: "str",
        string: "str",
        array: "tuple[{}, ...]",
        list_node: "Optional[ListNode]",
        tree_node: "Optional[TreeNode]",
        void: "None",
    };

    pub const RUST: Self = Self {
        int: "i32",
        long: "i64",
        double: "f64",
        boolean: "bool",
        char: "char",
        string: "String",
        array: "Vec<{}>",
        list_node: "Option<Box<ListNode>>",
        tree_node: "Option<Rc<RefCell<TreeNode>>>",
        void: "()",
    };

    /// C++ inside the harness, which has no `using namespace`, and tries several types `I` for `int`.
    pub(super) const CPP_IN_HARNESS: Self = Self {
        int: "I",
        string: "::std::string",
        array: "::std::vector<{}>",
        list_node: "::ListNode*",
        tree_node: "::TreeNode*",
        ..Self::CPP
    };

    /// The marker types by which the C++ and Rust harnesses choose how to read and write a value.
    pub(super) const HARNESS_KINDS: Self = Self {
        int: "Integer",
        long: "Integer",
        double: "Real",
        boolean: "Truth",
        char: "Character",
        string: "Text",
        array: "Array<{}>",
        list_node: "Chain",
        tree_node: "Tree",
        void: "Nothing",
    };

    pub fn spell(&self, ty: &Type) -> String {
        match ty {
            Type::Int => self.int.into(),
            Type::Long => self.long.into(),
            Type::Double => self.double.into(),
            Type::Boolean => self.boolean.into(),
            Type::Char => self.char.into(),
            Type::String => self.string.into(),
            Type::Array(element) | Type::List(element) => self.array.replace("{}", &self.spell(element)),
            Type::ListNode => self.list_node.into(),
            Type::TreeNode => self.tree_node.into(),
            Type::Void => self.void.into(),
            Type::Tuple(_) => unreachable!("no signature spells {ty}"),
        }
    }
}
