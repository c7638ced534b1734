// Linked lists, of the site's `ListNode` or the solution's own. This follows `leetcode.rs` in its module.

struct Chain;

impl Argument<Chain> for Option<Box<super::ListNode>> {
    fn get(input: &mut Input) -> Self {
        let values = take_slots(input).into_iter().flatten();
        values.rev().fold(None, |next, val| Some(Box::new(super::ListNode { val, next })))
    }
}

impl Answer<Chain> for Option<Box<super::ListNode>> {
    fn put(&self, reply: &mut Vec<u8>) {
        let mut nodes: Vec<&super::ListNode> = Vec::new();
        for node in std::iter::successors(self.as_deref(), |node| node.next.as_deref()) {
            // Unsafe code can make a cycle, and a path that runs into one soon comes back to its own middle.
            if nodes.get(nodes.len() / 2).is_some_and(|middle| std::ptr::eq(*middle, node)) {
                return send_text(reply, b'x', "a list with a cycle");
            }
            nodes.push(node);
        }
        send_slots(reply, &nodes.iter().map(|node| Some(node.val)).collect::<Vec<_>>());
    }
}
