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
        /// Those cases have no traces and no screens, so their weights are set by hand.
        pub const WEIGHTS: Weights = [$($($weight,)*)*];
    };
}

/// A weight for each [`Signal`].
pub type Weights = [f64; Signal::ALL.len()];

signals! {
    Tests {
        Ran = 0.98, "A failing test ran it";
        Suspicion = 1.02, "Its statement's suspicion";
        Neighbours = 1.25, "Suspicion of the lines near it";
        Guard = 0.70, "Suspicion of the branch it is in";
        FunctionSuspicion = 0.88, "Its function's best suspicion";
        FileSuspicion = 1.01, "Its file's best suspicion";
        Agreement = 1.18, "Several failing tests agree";
        Contrast = 1.50, "The tests set it apart from many lines";
        Defines = 0.72, "Suspicious lines use what it defines";
    }
    Report {
        ReportFile = 0.84, "Words in its file";
        ReportType = 0.99, "Its class or module is named";
        ReportFunction = 0.71, "Words in its function";
        ReportName = 1.42, "Its function is named";
        ReportWindow = 2.49, "Words around it";
        ReportLine = 0.98, "Words on the line";
        ReportIdentifier = 0.83, "It uses a name from the report";
    }
    Failures {
        TestSubject = 1.28, "Its class is named like the test's";
        TestPackage = 0.63, "It is in the test's package";
        TestFunction = 1.41, "The test's name fits its function";
        TestWindow = 1.03, "The test's name fits the lines around it";
        TestSource = 0.24, "The test's code fits its file";
        TestMessage = 0.33, "It uses a name from the message";
    }
    Stack {
        StackTop = 0.93, "The error was raised here";
        StackLine = 1.11, "It is on a stack trace";
        StackFunction = 1.28, "Its function is on a stack trace";
        StackLead = 1.73, "It leads up to a line of a trace";
    }
    Quotes {
        QuotedCode = 4.02, "The report quotes it, or code near it";
        QuotedNumber = 2.89, "The report gives a line number near it";
        QuotedMessage = 1.68, "A quoted message comes from here";
    }
    Trace {
        RootCause = 6.0, "The traced failure leads back to it";
    }
    Screens {
        ScreenFile = 2.0, "Its file builds the screen";
        ComponentFunction = 1.0, "Its function handles the component";
        ComponentLine = 1.5, "The component leads to it";
    }
    Statement {
        Size = 0.82, "Its size";
        Calls = 0.75, "It makes calls";
        Condition = 1.06, "Logic, comparisons or numbers";
        Return = 0.39, "It returns";
        Throw = -1.55, "It only raises an error";
        Constructor = -0.74, "It is in a constructor";
        Signature = -0.87, "It is a declaration's head";
        Commented = 0.85, "A comment introduces it";
        ShortFile = 2.16, "Its file is short";
    }
}
