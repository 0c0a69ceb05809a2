//! Makes traces by hand, one step an execution.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use faultlens_inference::Session;
use faultlens_trace::{
    Execution, ExecutionId, Failure, FailureKind, Frame, FrameId, Function, FunctionId, Input, Op, Role, Site, SiteId,
    Source, SourceId, Statement, StatementId, Step, StepId, Trace, Value, ValueId,
};

/// The line of [`Run::new`]'s test, for [`Run::step`].
pub const TEST: u32 = 0;

pub struct Run {
    pub trace: Trace,
    /// The branch that the next steps run under.
    pub control: Option<StepId>,
}

impl Run {
    /// One function with a statement on each line, and a test of one line.
    pub fn new(code: &str) -> Self {
        let mut trace = Trace::default();
        for (idx, (path, text, name)) in (0..).zip([("test_a.py", "check()", "test"), ("a.py", code, "work")]) {
            trace.sources.push(Source { path: path.to_owned(), text: text.to_owned() });
            trace.functions.push(Function { source: SourceId(idx), name: name.to_owned(), is_test: idx == 0 });
            trace.frames.push(Frame { function: FunctionId(idx), caller: None });
            for (line, text) in (1..).zip(text.lines()) {
                trace.statements.push(Statement { function: FunctionId(idx), line, last_line: line });
                trace.sites.push(Site { line, text: text.split_whitespace().next().unwrap_or_default().to_owned() });
            }
        }
        Self { trace, control: None }
    }

    /// Makes another function of the lines from this one on.
    pub fn begin_function(&mut self, line: u32) {
        let id = FunctionId(self.trace.functions.len() as u32);
        self.trace.functions.push(Function { source: SourceId(1), name: "other".to_owned(), is_test: false });
        self.trace.statements[line as usize..].iter_mut().for_each(|statement| statement.function = id);
    }

    pub fn step(&mut self, line: u32, op: Op, value: impl ToString, inputs: &[StepId]) -> StepId {
        let (trace, text) = (&mut self.trace, value.to_string());
        let (idx, first_input) = (trace.steps.len() as u32, trace.all_inputs.len() as u32);
        trace.executions.push(Execution {
            statement: StatementId(line),
            frame: FrameId(line.min(1)),
            control: self.control,
        });
        trace
            .values
            .push(Value { digest: BuildHasherDefault::<DefaultHasher>::new().hash_one(&text), text: text.into() });
        trace.steps.push(Step {
            op,
            execution: ExecutionId(idx),
            site: SiteId(line),
            value: ValueId(idx),
            first_input,
        });
        trace.all_inputs.extend(inputs.iter().map(|&step| Input { step, role: Role::Operand }));
        StepId(idx)
    }

    pub fn copy(&mut self, line: u32, value: impl ToString, inputs: &[StepId]) -> StepId {
        self.step(line, Op::Copy, value, inputs)
    }

    /// Ends with an assertion about these values that does not hold.
    pub fn fail(mut self, test: &str, inputs: &[StepId]) -> Session {
        self.control = None;
        let step = self.step(TEST, Op::Raise, "AssertionError", inputs);
        self.trace.failures.push(Failure {
            kind: FailureKind::Assertion,
            step,
            test: test.to_owned(),
            message: String::new(),
        });
        Session::new(Arc::new(self.trace), 0).expect("the run failed")
    }
}
