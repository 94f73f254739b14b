use fastrand::Rng;

/// A dialogue's source of randomness. One seed gives the same numbers on every platform.
#[derive(Clone, Debug)]
pub struct Random(Rng);

impl Random {
    pub(super) fn from_entropy() -> Self {
        Self(Rng::new())
    }

    pub(super) fn from_state(state: u64) -> Self {
        Self(Rng::with_seed(state))
    }

    pub(super) fn state(&self) -> u64 {
        self.0.get_seed()
    }

    /// A whole number from 0 up to but not including `count`; 0 if `count` is 0.
    pub fn below(&mut self, count: u64) -> u64 {
        if count > 1 { self.0.u64(..count) } else { 0 }
    }

    /// A number from 0 up to but not including 1.
    pub fn fraction(&mut self) -> f32 {
        const STEPS: u32 = 1 << f32::MANTISSA_DIGITS;
        self.0.u32(..STEPS) as f32 / STEPS as f32
    }
}
