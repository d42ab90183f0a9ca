//! Episodes for reinforcement learning: many boards that are stepped together, with an oracle.

mod episode;
mod oracle;
mod task;
#[cfg(test)]
mod tests;
mod vector;

pub use episode::Episode;
pub use task::{Reward, Task};
pub use vector::Environments;
