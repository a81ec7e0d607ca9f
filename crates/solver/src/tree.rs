//! The play of a problem, as problemists show it.

/// The most moves that a tree has.
pub(crate) const MOST_MOVES: usize = 10_000;

/// The set play, the tries and the keys of a problem, each with its variations. `M` is a move.
///
/// Help and series play have only set play here, since their solutions are whole lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolutionTree<M> {
    /// What would follow if the other side started.
    pub set_play: Vec<Branch<M>>,
    /// The first moves that fail to one defence alone. Only a two-mover's have variations.
    pub tries: Vec<Branch<M>>,
    /// The first moves that solve the problem.
    pub keys: Vec<Branch<M>>,
    /// Whether nothing is left out, as it is after 10,000 moves or when a limit is reached.
    pub is_whole: bool,
}

/// A move of a [`SolutionTree`], and what follows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch<M> {
    /// The move.
    pub mv: M,
    /// The attacker's quickest moves if the defender could pass.
    pub threats: Vec<Branch<M>>,
    /// After the attacker's move, each defence that meets the threats, or every one if there is no
    /// threat. After a defence, the attacker's quickest moves: more than one is a dual.
    pub replies: Vec<Branch<M>>,
    /// The defence that a try fails to.
    pub refutation: Option<M>,
}

impl<M> Branch<M> {
    /// A move that nothing follows.
    pub fn new(mv: M) -> Self {
        Self { mv, threats: Vec::new(), replies: Vec::new(), refutation: None }
    }

    /// The plies of its longest line, itself included.
    pub fn plies(&self) -> u32 {
        let threats = self.threats.iter().map(|threat| 1 + threat.plies());
        1 + self.replies.iter().map(Self::plies).chain(threats).max().unwrap_or(0)
    }
}

impl<M> Default for SolutionTree<M> {
    fn default() -> Self {
        Self { set_play: Vec::new(), tries: Vec::new(), keys: Vec::new(), is_whole: true }
    }
}
