//! A run as values and their origins. Every step gives one value, so a trace is in static single assignment form.

use std::ops::Index;

use serde::Deserialize;

/// Declares an index into one of a [`Trace`]'s tables.
macro_rules! ids {
    ($($id:ident => $table:ident: $row:ty),+) => {$(
        #[doc = concat!("A place in [`Trace::", stringify!($table), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u32);

        impl $id {
            /// The place, counted from 0.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$id> for Trace {
            type Output = $row;

            fn index(&self, id: $id) -> &$row {
                &self.$table[id.index()]
            }
        }
    )+};
}

ids! {
    SourceId => sources: Source,
    FunctionId => functions: Function,
    StatementId => statements: Statement,
    SiteId => sites: Site,
    FrameId => frames: Frame,
    ExecutionId => executions: Execution,
    StepId => steps: Step,
    ValueId => values: Value
}

/// One recorded run.
#[derive(Debug, Default)]
pub struct Trace {
    /// The language and its version, such as `Python 3.13.0`.
    pub language: String,
    /// The files that ran.
    pub sources: Vec<Source>,
    /// The functions that ran.
    pub functions: Vec<Function>,
    /// All statements of those functions, whether they ran or not.
    pub statements: Vec<Statement>,
    /// The expressions of those statements.
    pub sites: Vec<Site>,
    /// The calls, in the order in which they began.
    pub frames: Vec<Frame>,
    /// The statement instances, in the order in which they began.
    pub executions: Vec<Execution>,
    /// In order of time. A step's inputs, and its execution's control, come before it.
    pub steps: Vec<Step>,
    /// The distinct values.
    pub values: Vec<Value>,
    /// What went wrong, in order of time.
    pub failures: Vec<Failure>,
    /// The inputs of all steps, end to end. See [`Trace::inputs`].
    pub all_inputs: Vec<Input>,
}

impl Trace {
    /// Where a step's value came from.
    pub fn inputs(&self, step: StepId) -> &[Input] {
        let end = self.steps.get(step.index() + 1).map_or(self.all_inputs.len(), |next| next.first_input as usize);
        &self.all_inputs[self[step].first_input as usize..end]
    }

    /// Equal for two traces whose steps have the same numbers, so that stored answers fit. It tells nothing of values.
    pub fn fingerprint(&self) -> String {
        // Its result is stored, so this must not change as a library's hash may.
        let mix = |hash: u64, part: u32| (hash ^ u64::from(part)).wrapping_mul(0x100_0000_01b3).rotate_left(23);
        let parts = self.steps.iter().flat_map(|it| [it.execution.0, it.site.0, it.value.0, it.first_input]);
        format!("{}-{:x}", self.steps.len(), parts.fold(0, mix))
    }

    /// The statement that answers for a step.
    pub fn statement(&self, step: StepId) -> &Statement {
        &self[self[self[step].execution].statement]
    }

    /// The file of a statement.
    pub fn source(&self, statement: &Statement) -> &Source {
        &self[self[statement.function].source]
    }

    /// The variable that a step writes, or else its expression.
    pub fn name(&self, step: StepId) -> &str {
        &self[self[step].site].text
    }

    /// The value that a step gave.
    pub fn value(&self, step: StepId) -> &Value {
        &self[self[step].value]
    }
}

/// A file, as it was when it ran.
#[derive(Debug)]
pub struct Source {
    /// From the project's top folder, with `/`.
    pub path: String,
    /// All of it.
    pub text: String,
}

/// A function, or the top level of a file or class.
#[derive(Debug)]
pub struct Function {
    /// Where it is written.
    pub source: SourceId,
    /// With the classes and functions around it, such as `Cart.total`.
    pub name: String,
    /// Whether it is test code, and not product code.
    pub is_test: bool,
}

/// A simple statement, or the head of a compound one.
#[derive(Debug)]
pub struct Statement {
    /// What it is part of.
    pub function: FunctionId,
    /// Counted from 1.
    pub line: u32,
    /// The last line, without the body of a compound statement.
    pub last_line: u32,
}

/// An expression in the source.
#[derive(Debug)]
pub struct Site {
    /// The line on which it starts.
    pub line: u32,
    /// The variable that it writes, or else its source text, cut to a line.
    pub text: String,
}

/// One call of a function.
#[derive(Debug)]
pub struct Frame {
    /// What was called.
    pub function: FunctionId,
    /// The statement instance that called it, directly or through a library.
    pub caller: Option<ExecutionId>,
}

/// A statement instance: one statement, run once.
#[derive(Debug)]
pub struct Execution {
    /// What ran.
    pub statement: StatementId,
    /// The call in which it ran.
    pub frame: FrameId,
    /// The branch that decided that it would run, in this frame or else in a caller.
    pub control: Option<StepId>,
}

/// One value, made by one statement instance.
#[derive(Debug)]
pub struct Step {
    /// How it was made.
    pub op: Op,
    /// The statement instance that answers for it.
    pub execution: ExecutionId,
    /// Its name and line.
    pub site: SiteId,
    /// What it was at that moment.
    pub value: ValueId,
    /// Where its inputs start in [`Trace::all_inputs`].
    pub first_input: u32,
}

/// A value as it is shown and compared.
#[derive(Debug)]
pub struct Value {
    /// On one line, and cut if long. It holds no addresses.
    pub text: Box<str>,
    /// Equal for equal values, in this run or another. It covers more than the text shows.
    pub digest: u64,
}

/// How a step made its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Op {
    /// A literal.
    Constant,
    /// A plain assignment.
    Copy,
    /// Arithmetic or formatting: a wrong input nearly always gives a wrong result.
    Compute,
    /// Remainder, whole division, shifts and bit masks: many inputs give one result.
    Modulo,
    /// `==`, `!=` or identity.
    Equality,
    /// An order or membership test.
    Compare,
    /// `and`, `or`, `not`, or a conditional expression.
    Logic,
    /// A new collection.
    Build,
    /// An attribute is read.
    Attribute,
    /// An element or a slice is read.
    Element,
    /// A loop, an unpacking or a pattern takes an item from a collection.
    Item,
    /// An attribute or an element is written or deleted.
    Store,
    /// A parameter gets its value. The caller answers for it, and for a default the function's head does.
    Argument,
    /// A function returns or yields.
    Return,
    /// A call of recorded code gives its result.
    Call,
    /// A call of code that is not recorded gives its result.
    Library,
    /// Such a call has changed an object. The value is the object afterwards.
    Mutate,
    /// A call prints. The value is its first argument.
    Output,
    /// A condition, or a loop's test for another item, is true or false.
    Branch,
    /// `break` or `continue`.
    Jump,
    /// An assertion has held.
    Assert,
    /// An exception starts, or passes through a caller. Its inputs are the operands that were being worked on.
    Raise,
    /// A handler takes an exception.
    Catch,
    /// A handler does not take an exception, which then leaves the call.
    Pass,
    /// A variable is read whose object has changed since it was assigned, or which a branch left as it was. The
    /// statement only reads it, and cannot be what made it wrong.
    Merge,
    /// A value that no recorded statement made.
    Outside,
}

/// One origin of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    /// The step that gave it.
    pub step: StepId,
    /// What it was used as.
    pub role: Role,
}

/// What an input was used as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// The value is computed or copied from it.
    Operand,
    /// It says which object or function is meant. What the object holds comes by other inputs.
    Base,
    /// It says which element is meant.
    Key,
    /// It put the very value into the attribute or collection from which it is now read.
    Stored,
    /// It made or changed the object, or one inside it.
    Contents,
    /// Recorded code returned, yielded or raised it.
    Returned,
    /// A branch inside the expression chose the value.
    Condition,
    /// A branch passed over a statement that could have changed the value.
    Skipped,
}

/// Something that went wrong.
#[derive(Debug)]
pub struct Failure {
    /// How it showed.
    pub kind: FailureKind,
    /// The step that is known to be wrong. For an exception it is the [`Op::Raise`] where it began.
    pub step: StepId,
    /// The test that failed, or nothing.
    pub test: String,
    /// In a line.
    pub message: String,
}

/// How a failure showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FailureKind {
    /// An assertion did not hold.
    Assertion,
    /// An exception ended the test or the program.
    Exception,
    /// The run was stopped, or its trace is cut short. The step is the last branch, or else the last step.
    Stopped,
    /// Nothing failed, so the last thing printed is taken to be wrong.
    Output,
}
