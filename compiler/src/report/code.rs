use std::fmt;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Worth knowing.
    Info,
    /// Probably a mistake, but the game can be built.
    Warning,
    /// Nothing is built until it is fixed.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

macro_rules! codes {
    ($($number:ident $severity:ident $name:ident,)*) => {
        /// The kind of a diagnostic. `YS` codes are Yarn Spinner's, and `SP` codes are ours.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = stringify!($number)] $name,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The code as it is shown, such as `YS0003`.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($number),)*
                }
            }

            /// Its severity, unless a project overrides it.
            pub fn default_severity(self) -> Severity {
                match self {
                    $(Self::$name => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    YS0003 Warning UndeclaredVariable,
    YS0004 Error MissingDelimiter,
    YS0005 Error Syntax,
    YS0006 Error UnclosedCommand,
    YS0007 Error UnclosedBlock,
    YS0008 Warning UnreachableCode,
    YS0010 Info UnusedVariable,
    YS0011 Error DuplicateTitle,
    YS0012 Warning UnknownNode,
    YS0014 Error WrongArgumentCount,
    YS0017 Error LineAndShadowTag,
    YS0018 Error DuplicateLineId,
    YS0019 Warning TextAfterCommand,
    YS0020 Error CommandAfterText,
    YS0021 Warning StrayCommandEnd,
    YS0022 Warning UnenclosedCommand,
    YS0027 Error InvalidNodeName,
    YS0028 Error AmbiguousType,
    YS0029 Error UnknownType,
    YS0030 Error SmartVariableSet,
    YS0031 Error GroupMemberWithoutWhen,
    YS0032 Error DuplicateSubtitle,
    YS0033 Warning EmptyNode,
    YS0035 Error InvalidEnum,
    YS0036 Error LanguageVersionTooLow,
    YS0037 Error InvalidRawValue,
    YS0038 Error UnknownCase,
    YS0039 Error RedeclaredVariable,
    YS0040 Error RedeclaredType,
    YS0042 Error UnknownShadowSource,
    YS0043 Error ShadowWithValues,
    YS0044 Error ShadowTextDiffers,
    YS0045 Error SmartVariableLoop,
    YS0048 Warning SingleChevrons,
    YS0050 Error TypeMismatch,
    YS0051 Error MissingTitle,
    YS0052 Error SeveralTitles,
    YS0053 Error DeclaredTypeDiffers,
    YS0060 Warning UnknownCommand,
    YS0061 Warning WrongCommandArgumentCount,
    YS0062 Error SeveralLineIds,
    YS0063 Warning BrokenMarkup,
    YS0064 Warning ExtraChevron,

    SP0001 Error PastLimit,
    SP0002 Error UnreadableFile,
    SP0003 Error InvalidProject,
    SP0004 Error InvalidDefinitions,
    SP0005 Warning MissingDefinitions,
    SP0010 Warning BodyCutShort,
    SP0011 Warning NodeInsideNode,
    SP0012 Warning KeywordAsCommand,
    SP0013 Warning MissingPluralCategory,
    SP0014 Info UnstableOnce,
    SP0015 Warning UncountedVisits,
    SP0020 Error InvalidTestPlan,
    SP0021 Error TestFailed,

    SP0030 Error InvalidSheet,
    SP0031 Warning MissingSheet,
    SP0032 Error ConflictingTranslations,
    SP0033 Warning UnknownPlaceholder,
    SP0034 Warning DroppedPlaceholder,
    SP0035 Warning SeveralAssetTags,
    SP0036 Error UntaggedLine,
    SP0037 Warning LostTranslation,

    SP0040 Error InvalidDelivery,
    SP0041 Error WrongDeliveryOwner,
    SP0042 Warning DeliveryWithoutLine,
    SP0043 Error UnusableVoiceAsset,
    SP0044 Warning UncheckedVoiceAssets,

    SP0050 Warning UnknownFunction,
    SP0051 Warning WrongCommandArgument,
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}
