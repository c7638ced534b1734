// Calls the user's function. This is the body of a module that follows the user's code, and the
// judge adds `fn call(input: &mut Input, reply: &mut Vec<u8>)` to it.

use std::convert::{TryFrom, TryInto};
use std::io::{Read, Write};
use std::marker::PhantomData;
use std::os::unix::io::FromRawFd;

const REPLY_FD: i32 = 3;
const PANICKED: i32 = 101;

struct Integer;
struct Real;
struct Character;
struct Truth;
struct Text;
struct Array<Kind>(PhantomData<Kind>);

struct Input(&'static [u8]);

impl Input {
    fn take(&mut self, size: usize) -> &'static [u8] {
        let (head, rest) = self.0.split_at(size);
        self.0 = rest;
        head
    }

    fn payload<const N: usize>(&mut self) -> [u8; N] {
        self.take(1 + N)[1..].try_into().unwrap()
    }

    fn count(&mut self) -> usize {
        u32::from_le_bytes(self.payload()) as usize
    }
}

/// A type that a parameter of this kind may have.
trait Argument<Kind> {
    fn get(input: &mut Input) -> Self;
}

/// A type that a result of this kind may have.
trait Answer<Kind> {
    fn put(&self, reply: &mut Vec<u8>);
}

fn send(reply: &mut Vec<u8>, tag: u8, payload: &[u8]) {
    reply.push(tag);
    reply.extend(payload);
}

fn send_text(reply: &mut Vec<u8>, tag: u8, text: &str) {
    send(reply, tag, &(text.len() as u32).to_le_bytes());
    reply.extend(text.as_bytes());
}

fn refuse(argument: &dyn std::fmt::Debug, ty: &str) -> ! {
    std::eprintln!("the argument {:?} does not fit in `{}`", argument, ty);
    std::process::exit(PANICKED)
}

macro_rules! casejudge_integers {
    ($($ty:ty)*) => {$(
        impl Argument<Integer> for $ty {
            fn get(input: &mut Input) -> Self {
                let n = i64::from_le_bytes(input.payload());
                Self::try_from(n).unwrap_or_else(|_| refuse(&n, stringify!($ty)))
            }
        }

        impl Answer<Integer> for $ty {
            fn put(&self, reply: &mut Vec<u8>) {
                match i64::try_from(*self) {
                    Ok(n) => send(reply, b'i', &n.to_le_bytes()),
                    Err(_) => send_text(reply, b'x', &self.to_string()),
                }
            }
        }
    )*};
}

casejudge_integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl Argument<Real> for f64 {
    fn get(input: &mut Input) -> Self {
        Self::from_le_bytes(input.payload())
    }
}

impl Argument<Character> for char {
    fn get(input: &mut Input) -> Self {
        std::char::from_u32(u32::from_le_bytes(input.payload())).unwrap()
    }
}

impl Argument<Truth> for bool {
    fn get(input: &mut Input) -> Self {
        input.payload() != [0]
    }
}

impl Argument<Text> for &str {
    fn get(input: &mut Input) -> Self {
        let size = input.count();
        std::str::from_utf8(input.take(size)).unwrap()
    }
}

impl Argument<Text> for String {
    fn get(input: &mut Input) -> Self {
        <&str as Argument<Text>>::get(input).to_owned()
    }
}

impl<Kind, T: Argument<Kind>> Argument<Array<Kind>> for Vec<T> {
    fn get(input: &mut Input) -> Self {
        (0..input.count()).map(|_| T::get(input)).collect()
    }
}

impl<Kind, T: Argument<Kind>> Argument<Array<Kind>> for &[T] {
    fn get(input: &mut Input) -> Self {
        <Vec<T> as Argument<Array<Kind>>>::get(input).leak()
    }
}

impl<Kind, T: Argument<Kind>> Argument<Array<Kind>> for &mut [T] {
    fn get(input: &mut Input) -> Self {
        <Vec<T> as Argument<Array<Kind>>>::get(input).leak()
    }
}

impl<Kind, T: Argument<Kind>> Argument<Kind> for &T {
    fn get(input: &mut Input) -> Self {
        Box::leak(Box::new(T::get(input)))
    }
}

impl<Kind, T: Argument<Kind>> Argument<Kind> for &mut T {
    fn get(input: &mut Input) -> Self {
        Box::leak(Box::new(T::get(input)))
    }
}

impl Answer<Real> for f64 {
    fn put(&self, reply: &mut Vec<u8>) {
        send(reply, b'd', &self.to_le_bytes());
    }
}

impl Answer<Character> for char {
    fn put(&self, reply: &mut Vec<u8>) {
        send(reply, b'c', &u32::from(*self).to_le_bytes());
    }
}

impl Answer<Truth> for bool {
    fn put(&self, reply: &mut Vec<u8>) {
        send(reply, b'b', &[u8::from(*self)]);
    }
}

impl Answer<Text> for str {
    fn put(&self, reply: &mut Vec<u8>) {
        send_text(reply, b's', self);
    }
}

impl Answer<Text> for String {
    fn put(&self, reply: &mut Vec<u8>) {
        send_text(reply, b's', self);
    }
}

impl<Kind, T: Answer<Kind>> Answer<Array<Kind>> for [T] {
    fn put(&self, reply: &mut Vec<u8>) {
        send(reply, b'a', &(self.len() as u32).to_le_bytes());
        self.iter().for_each(|item| item.put(reply));
    }
}

impl<Kind, T: Answer<Kind>> Answer<Array<Kind>> for Vec<T> {
    fn put(&self, reply: &mut Vec<u8>) {
        self.as_slice().put(reply);
    }
}

impl<Kind, T: Answer<Kind> + ?Sized> Answer<Kind> for &T {
    fn put(&self, reply: &mut Vec<u8>) {
        T::put(self, reply);
    }
}

fn answer() -> std::io::Result<()> {
    let (mut arguments, mut reply) = (Vec::new(), Vec::new());
    std::io::stdin().read_to_end(&mut arguments)?;
    call(&mut Input(arguments.leak()), &mut reply);
    // SAFETY: the judge opens this descriptor for the reply, and nothing else here owns it.
    unsafe { std::fs::File::from_raw_fd(REPLY_FD) }.write_all(&reply)
}

/// The crate is `no_main`, so that a `main` of the user's own is just another function.
#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    let answered = matches!(std::panic::catch_unwind(answer), Ok(Ok(())));
    std::process::exit(if answered { 0 } else { PANICKED })
}
