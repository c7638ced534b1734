//! The names that a description of arguments has, and the numbers that each holds: its lengths and its values.

use super::columns::Columns;
use crate::import::facts::format::{Enclosure, EnclosureKind, FieldShape, InputField, InputFormat};
use crate::import::facts::input::TypedInput;
use crate::import::facts::kind::ValueKind;
use crate::import::maths::{Expression, Variable};
use crate::model::Signature;
use crate::schema::{CALLS, Layout, Type};

/// The subscripts of a name's levels, as a rule spells them. A rule can use only the first.
const LETTERS: [&str; 3] = ["i", "j", "k"];

/// A parameter, a column of one, or the calls to a class.
#[derive(Debug, Clone)]
pub struct Holder {
    /// As `params` has it.
    pub name: String,
    /// As the statement writes it.
    pub symbol: Variable,
    /// `None` for what has rows of named values.
    pub ty: Option<Type>,
    /// The holder in each of whose rows it has one value.
    pub parent: Option<usize>,
}

/// What stands at one depth of a holder.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Array,
    Rows,
    Text,
    Integer,
    Real,
    Character,
    Boolean,
}

impl Level {
    pub fn has_length(self) -> bool {
        matches!(self, Self::Array | Self::Rows | Self::Text)
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer | Self::Real)
    }
}

impl Holder {
    /// From the whole value down to its numbers or characters.
    pub fn levels(&self) -> Vec<Level> {
        let Some(ty) = &self.ty else { return vec![Level::Rows] };
        let level = |ty: &Type| match ty {
            Type::Int | Type::Long => Level::Integer,
            Type::Double => Level::Real,
            Type::Char => Level::Character,
            Type::Boolean => Level::Boolean,
            Type::String => Level::Text,
            _ => Level::Array,
        };
        std::iter::successors(Some(ty), |ty| ty.element()).map(level).collect()
    }

    pub fn has_nodes(&self) -> bool {
        self.ty.as_ref().is_some_and(|ty| ty.has(&Type::ListNode) || ty.has(&Type::TreeNode))
    }

    /// The number at this depth, as one name: a length such as `len(grid[i])`, or the values.
    pub fn slot(&self, depth: usize) -> Expression {
        if !self.levels().get(depth).is_some_and(|level| level.has_length()) {
            return Expression::name(&self.name);
        }
        let subscripts: String =
            LETTERS.iter().cycle().take(depth).map(|letter| format!("[{letter}]")).collect();
        Expression::name(&format!("len({}{subscripts})", self.name))
    }

    /// The length that all of its rows have, where they have one.
    pub fn width(&self) -> Expression {
        Expression::name(&format!("len({}[0])", self.name))
    }
}

#[derive(Debug, Clone)]
pub struct Holders(pub Vec<Holder>);

impl Holders {
    pub fn new(signature: &Signature, columns: &[Columns]) -> Self {
        let mut holders = Self(Vec::new());
        let stated =
            signature.params.iter().chain(signature.methods.iter().flat_map(|method| &method.params));
        let layout = signature.layout();
        let mut calls = None;
        for (at, ((name, ty), param)) in layout.fields().into_iter().zip(stated).enumerate() {
            if at == signature.params.len() {
                calls = Some(holders.add(CALLS, None, None));
            }
            if holders.named(name).is_none() {
                let own = columns.iter().find(|columns| columns.array == *name);
                let id = holders.add(name, if own.is_some() { None } else { Some(ty.clone()) }, calls);
                holders.0[id].symbol.name.clone_from(&param.name);
                for column in own.iter().flat_map(|own| &own.columns) {
                    let cell = ty.item().and_then(Type::item).cloned();
                    let column_id = holders.add(&column.name, cell, Some(id));
                    holders.0[column_id].symbol = column.symbol.clone();
                }
            }
        }
        if matches!(layout, Layout::Calls(_)) && calls.is_none() {
            holders.add(CALLS, None, None);
        }
        holders
    }

    fn add(&mut self, name: &str, ty: Option<Type>, parent: Option<usize>) -> usize {
        let symbol = Variable { name: name.to_owned(), indices: Vec::new() };
        self.0.push(Holder { name: name.to_owned(), symbol, ty, parent });
        self.0.len() - 1
    }

    pub fn id(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|holder| holder.name == name)
    }

    pub fn named(&self, name: &str) -> Option<&Holder> {
        self.id(name).map(|id| &self.0[id])
    }

    /// The columns of an array, or the arguments of the calls.
    pub fn children(&self, parent: usize) -> Vec<&Holder> {
        self.0.iter().filter(|holder| holder.parent == Some(parent)).collect()
    }

    pub fn is_column(&self, holder: &Holder) -> bool {
        holder.parent.is_some_and(|parent| self.0[parent].name != CALLS)
    }

    /// The holder and the depth of a slot.
    pub fn of_slot(&self, slot: &Expression) -> Option<(&Holder, usize)> {
        self.0.iter().find_map(|holder| {
            let mut depths = (0..holder.levels().len()).rev();
            let depth = if *slot == holder.width() {
                Some(1)
            } else {
                depths.find(|&depth| holder.slot(depth) == *slot)
            };
            Some((holder, depth?))
        })
    }

    /// The slots as the fields of a format, so that their ranges are worked out as for standard input. `meaning` gives
    /// what stands for a length. One that is something else has no field.
    pub fn as_input(&self, meaning: impl Fn(&Expression) -> Expression) -> TypedInput {
        let mut fields = Vec::new();
        for (id, holder) in self.0.iter().enumerate() {
            let mut blocks = self.blocks_around(holder, &meaning);
            for (depth, level) in holder.levels().into_iter().enumerate() {
                let slot = meaning(&holder.slot(depth));
                let is_width = slot == holder.width();
                if (level.has_length() || level.is_number()) && (is_width || slot == holder.slot(depth)) {
                    let symbol = Variable { name: slot.to_string(), indices: Vec::new() };
                    let line = if self.is_column(holder) { holder.parent.unwrap_or(id) } else { id };
                    let field = InputField {
                        name: symbol.name.clone(),
                        blocks: if is_width { Vec::new() } else { blocks.clone() },
                        line,
                        ..InputField::new(symbol, FieldShape::Single)
                    };
                    fields.push((
                        field,
                        if level == Level::Real { ValueKind::Real } else { ValueKind::Integer },
                    ));
                }
                blocks.push(block(id, depth, slot));
            }
        }
        // A value may be bounded by any that lies further out, wherever that stands in the signature.
        fields.sort_by_key(|(field, _)| field.blocks.len());
        let (fields, kinds) = fields.into_iter().unzip();
        TypedInput { format: InputFormat { rows: Vec::new(), fields }, kinds }
    }

    fn blocks_around(&self, holder: &Holder, meaning: &impl Fn(&Expression) -> Expression) -> Vec<Enclosure> {
        let Some(parent) = holder.parent else { return Vec::new() };
        let mut blocks = self.blocks_around(&self.0[parent], meaning);
        blocks.push(block(parent, 0, meaning(&self.0[parent].slot(0))));
        blocks
    }
}

fn block(holder: usize, depth: usize, count: Expression) -> Enclosure {
    const MAX_LEVELS: usize = crate::schema::MAX_NESTING + 2;
    Enclosure { id: holder * MAX_LEVELS + depth, kind: EnclosureKind::Repeat(count) }
}
