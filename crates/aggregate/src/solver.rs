//! What every method looks like from inside a [`Run`](crate::Run).

use std::ops::ControlFlow;

use crate::Progress;
use crate::outcome::Solution;

/// The end of one short step: the answer, or how far the method has come.
pub(crate) type Stride = ControlFlow<Solution, Progress>;

/// A method that works in short steps, because a busy web worker hears no message.
pub(crate) trait Solver: Send {
    /// Does some milliseconds of work. It is not called again once it has given the answer.
    fn advance(&mut self) -> Stride;
}

/// A method so quick that it was done when it was made.
impl Solver for Solution {
    fn advance(&mut self) -> Stride {
        ControlFlow::Break(self.clone())
    }
}
