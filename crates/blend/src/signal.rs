//! The signals, and their weights.

use faultlens_core::Evidence;

macro_rules! signals {
    ($($evidence:ident { $($name:ident = $weight:literal, $label:literal;)* })*) => {
        /// One thing that a witness observes about a line, as a number from 0 to about 1.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Signal {
            $($(#[doc = $label] $name,)*)*
        }

        impl Signal {
            /// Every signal, in the order of a row's columns.
            pub const ALL: [Self; [$($($label,)*)*].len()] = [$($(Self::$name,)*)*];

            /// The kind of evidence that it belongs to.
            pub fn evidence(self) -> Evidence {
                match self {
                    $($(Self::$name)|* => Evidence::$evidence,)*
                }
            }

            /// What people read beside its points.
            pub fn label(self) -> &'static str {
                match self {
                    $($(Self::$name => $label,)*)*
                }
            }
        }

        /// What [`crate::fit`] gives on all the labelled Defects4J cases. docs/blend.md has the command.
        pub const WEIGHTS: Weights = [$($($weight,)*)*];
    };
}

/// A weight for each [`Signal`].
pub type Weights = [f64; Signal::ALL.len()];

signals! {
    Tests {
        Ran = 1.09, "A failing test ran it";
        Suspicion = 1.29, "Its statement's suspicion";
        Neighbours = 1.67, "Suspicion of the lines near it";
        Guard = 0.71, "Suspicion of the branch it is in";
        FunctionSuspicion = 1.24, "Its function's best suspicion";
        FileSuspicion = 1.21, "Its file's best suspicion";
        Agreement = 1.42, "Several failing tests agree";
        Defines = 1.00, "Suspicious lines use what it defines";
    }
    Report {
        ReportFile = 0.83, "Words in its file";
        ReportType = 0.97, "Its class or module is named";
        ReportFunction = 0.78, "Words in its function";
        ReportName = 1.41, "Its function is named";
        ReportWindow = 2.59, "Words around it";
        ReportLine = 0.88, "Words on the line";
        ReportPhrase = 0.30, "Phrases on or around it";
        ReportIdentifier = 0.67, "It uses a name from the report";
    }
    Failures {
        TestSubject = 1.29, "Its class is named like the test's";
        TestPackage = 0.63, "It is in the test's package";
        TestFunction = 1.39, "The test's name fits its function";
        TestWindow = 1.05, "The test's name fits the lines around it";
        TestSource = 0.29, "The test's code fits its file";
        TestMessage = 0.43, "It uses a name from the message";
        TestEntry = -0.34, "The test calls its function directly";
    }
    Stack {
        StackTop = 0.85, "The error was raised here";
        StackLine = 1.08, "It is on a stack trace";
        StackFunction = 1.49, "Its function is on a stack trace";
        StackLead = 1.72, "It leads up to a line of a trace";
    }
    Quotes {
        QuotedCode = 3.95, "The report quotes it, or code near it";
        QuotedNumber = 2.98, "The report gives a line number near it";
        QuotedMessage = 0.50, "A quoted message comes from here";
    }
    Statement {
        Size = 1.02, "Its size";
        Calls = 0.64, "It makes calls";
        Condition = 1.12, "Logic, comparisons or numbers";
        Return = 0.38, "It returns";
        Throw = -1.56, "It only raises an error";
        Null = -0.47, "It deals with null";
        Constructor = -0.83, "It is in a constructor";
        Signature = -0.95, "It is a declaration's head";
        ShortFile = 2.24, "Its file is short";
    }
}
