// What only LeetCode's form needs. This follows `call.rs` in its module.

/// What the site defines. It is imported with `*`, so whatever the solution defines itself wins.
pub mod prelude {
    pub use std::cell::RefCell;
    pub use std::rc::Rc;

    pub struct Solution;

    #[derive(PartialEq, Eq, Clone, Debug)]
    pub struct ListNode {
        pub val: i32,
        pub next: Option<Box<ListNode>>,
    }

    impl ListNode {
        pub fn new(val: i32) -> Self {
            Self { val, next: None }
        }
    }

    #[derive(PartialEq, Eq, Debug)]
    pub struct TreeNode {
        pub val: i32,
        pub left: Option<Rc<RefCell<TreeNode>>>,
        pub right: Option<Rc<RefCell<TreeNode>>>,
    }

    impl TreeNode {
        pub fn new(val: i32) -> Self {
            Self { val, left: None, right: None }
        }
    }
}

// A signature that was read from Python cannot tell a character from a string of one.

impl Argument<Text> for char {
    fn get(input: &mut Input) -> Self {
        let text = <&str as Argument<Text>>::get(input);
        text.parse().unwrap_or_else(|_| refuse(&text, "char"))
    }
}

impl Argument<Character> for String {
    fn get(input: &mut Input) -> Self {
        <char as Argument<Character>>::get(input).into()
    }
}

impl Answer<Text> for char {
    fn put(&self, reply: &mut Vec<u8>) {
        send_text(reply, b's', self.encode_utf8(&mut [0; 4]));
    }
}

impl Answer<Character> for String {
    fn put(&self, reply: &mut Vec<u8>) {
        match self.parse::<char>() {
            Ok(letter) => Answer::<Character>::put(&letter, reply),
            Err(_) => send_text(reply, b's', self),
        }
    }
}

/// The values of a list's nodes or of a tree's, with `None` for a gap.
fn take_slots(input: &mut Input) -> Vec<Option<i32>> {
    let mut slots = Vec::new();
    for _ in 0..input.count() {
        if input.0[0] == b'n' {
            input.take(1);
            slots.push(None);
        } else {
            slots.push(Some(Argument::<Integer>::get(input)));
        }
    }
    slots
}

fn send_slots(reply: &mut Vec<u8>, slots: &[Option<i32>]) {
    send(reply, b'a', &(slots.len() as u32).to_le_bytes());
    for slot in slots {
        match slot {
            Some(value) => Answer::<Integer>::put(value, reply),
            None => reply.push(b'n'),
        }
    }
}
