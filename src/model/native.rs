//! Plain Rust types and functions, seen as [`Value`]s and calls on them.
//!
//! This is what lets a solver be an ordinary function, with no conversions of its own.

use super::{Type, Value};

/// A Rust type that stands for a [`Type`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a solver's parameter or result",
    note = "use `i32`, `i64`, `f64`, `bool`, `char`, `String`, or a `Vec` of them"
)]
pub trait Native: Sized {
    fn ty() -> Type;
    fn from_value(value: &Value) -> Option<Self>;
    fn into_value(self) -> Value;
}

macro_rules! scalars {
    ($($rust:ty: $ty:ident in $variant:ident),*) => {$(
        impl Native for $rust {
            fn ty() -> Type {
                Type::$ty
            }

            fn from_value(value: &Value) -> Option<Self> {
                let Value::$variant(inner) = value else { return None };
                inner.to_owned().try_into().ok()
            }

            fn into_value(self) -> Value {
                Value::$variant(self.into())
            }
        }
    )*};
}

scalars!(i32: Int in Int, i64: Long in Int, f64: Double in Double);
scalars!(bool: Boolean in Bool, char: Char in Char, String: String in Str);

impl<T: Native> Native for Vec<T> {
    fn ty() -> Type {
        T::ty().array()
    }

    fn from_value(value: &Value) -> Option<Self> {
        let Value::Array(items) = value else { return None };
        items.iter().map(T::from_value).collect()
    }

    fn into_value(self) -> Value {
        Value::Array(self.into_iter().map(T::into_value).collect())
    }
}

/// A function of up to ten [`Native`] parameters, whose types are the tuple `Params`.
#[diagnostic::on_unimplemented(
    message = "this function cannot be called with a case's input",
    note = "its parameters must be `i32`, `i64`, `f64`, `bool`, `char`, `String`, or a `Vec` of them"
)]
pub trait Function<Params, Output>: Send + Sync + 'static {
    fn param_types(&self) -> Vec<Type>;

    /// `None` if the arguments are not of its types.
    fn call(&self, args: &[Value]) -> Option<Output>;
}

macro_rules! functions {
    () => { functions!(@one); };
    ($first:ident $($rest:ident)*) => {
        functions!(@one $first $($rest)*);
        functions!($($rest)*);
    };
    (@one $($param:ident)*) => {
        impl<Callee, Output, $($param: Native),*> Function<($($param,)*), Output> for Callee
        where
            Callee: Fn($($param),*) -> Output + Send + Sync + 'static,
        {
            fn param_types(&self) -> Vec<Type> {
                vec![$($param::ty()),*]
            }

            #[allow(non_snake_case, reason = "each argument is named after its type")]
            fn call(&self, args: &[Value]) -> Option<Output> {
                let [$($param),*] = args else { return None };
                Some(self($(<$param>::from_value($param)?),*))
            }
        }
    };
}

functions!(A B C D E F G H I J);
