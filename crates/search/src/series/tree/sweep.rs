//! Making room in a full tree.
//!
//! In a desperate position end after end is refuted, and their nodes soon fill the tree.

use std::collections::HashMap;
use std::mem::take;

use board_core::Variant;

use super::node::Target;
use super::{ROOT, Tree};

impl<V: Variant> Tree<'_, V> {
    /// Forgets the nodes that no edge leads to, and returns whether the search can now go on.
    pub(crate) fn sweep(&mut self) -> bool {
        if self.nodes[ROOT].is_settled || self.nodes.len() < self.capacity() {
            return false;
        }
        // A job holds the places of its nodes, so the sweep must wait for it.
        if self.nodes.iter().any(|node| node.is_busy) {
            return true;
        }
        let mut old = Vec::from_iter(take(&mut self.nodes).into_iter().map(Some));
        let mut places = HashMap::from([(ROOT, ROOT)]);
        self.nodes.extend(old[ROOT].take());
        let mut id = ROOT;
        while id < self.nodes.len() {
            let mut edges = take(&mut self.nodes[id].edges);
            for edge in &mut edges {
                if let Target::Node(child) = &mut edge.target {
                    self.nodes.extend(old[*child].take());
                    *child = *places.entry(*child).or_insert(self.nodes.len() - 1);
                }
            }
            (self.nodes[id].edges, self.nodes[id].is_spent) = (edges, false);
            id += 1;
        }
        self.table.retain(|_, id| places.get(id).map(|&place| *id = place).is_some());
        // With less room than this, the sweeps would take more time than the search.
        self.nodes.len() <= self.capacity() / 2
    }
}
