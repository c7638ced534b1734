// Binary trees, of the site's `TreeNode` or the solution's own. This follows `leetcode.rs` in its module.
//
// A tree may be a path of 100,000 nodes, so nothing here recurses into one.

use std::cell::RefCell;
use std::rc::Rc;

struct Tree;

type Subtree = Option<Rc<RefCell<super::TreeNode>>>;

impl Argument<Tree> for Subtree {
    fn get(input: &mut Input) -> Self {
        let leaf = |val| Rc::new(RefCell::new(super::TreeNode { val, left: None, right: None }));
        let slots: Vec<Subtree> = take_slots(input).into_iter().map(|slot| slot.map(leaf)).collect();
        let mut rest = slots.iter().cloned();
        let root = rest.next().flatten();
        for node in slots.iter().flatten() {
            let mut node = node.borrow_mut();
            node.left = rest.next().flatten();
            node.right = rest.next().flatten();
        }
        root
    }
}

impl Answer<Tree> for Subtree {
    fn put(&self, reply: &mut Vec<u8>) {
        if has_cycle(self) {
            return send_text(reply, b'x', "a tree with a cycle");
        }
        let mut values = Vec::new();
        let mut waiting = std::collections::VecDeque::from(vec![self.clone()]);
        while let Some(slot) = waiting.pop_front() {
            values.push(slot.as_ref().map(|node| node.borrow().val));
            waiting.extend(slot.iter().flat_map(|node| children(node)));
        }
        while values.last() == Some(&None) {
            values.pop();
        }
        send_slots(reply, &values);
    }
}

fn children(node: &RefCell<super::TreeNode>) -> [Subtree; 2] {
    let node = node.borrow();
    [node.left.clone(), node.right.clone()]
}

/// A path that runs into a cycle soon comes back to its own middle. A subtree that two parents share is no cycle.
fn has_cycle(root: &Subtree) -> bool {
    let (mut path, mut waiting) = (Vec::new(), vec![(root.clone(), 0)]);
    while let Some((slot, depth)) = waiting.pop() {
        let Some(node) = slot else { continue };
        path.truncate(depth);
        if path.get(depth / 2) == Some(&Rc::as_ptr(&node)) {
            return true;
        }
        path.push(Rc::as_ptr(&node));
        waiting.extend(children(&node).map(|child| (child, depth + 1)));
    }
    false
}
