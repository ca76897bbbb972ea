//! Guessing the format of a problem that was given none.

use std::time::{Duration, Instant};

use super::jury::Panel;
use super::{Custom, Recipe, Text};
use crate::basics::choices::Choices;
use crate::basics::text::tidied;
use crate::basics::trouble::Trouble;
use crate::format::Guess;
use crate::problem::{Cancelled, Jury};

/// How much of a generator's output is looked at. More tells chance from rule more surely, and
/// makes everyone wait.
const GENERATED: usize = 40;
const GENERATED_BYTES: usize = 4 << 20;
const GENERATING_TIME: Duration = Duration::from_secs(2);

/// After this long a validator is asked no more, and the guess stays as tight as it still is.
const LEARNING_TIME: Duration = Duration::from_secs(10);

impl Custom {
    /// The samples, and some of what the generator prints.
    pub fn examples(&self, cancelled: Cancelled<'_>) -> Result<Vec<Text>, Trouble> {
        let (mut examples, mut jury, started) =
            (self.samples.clone(), Panel::new(self), Instant::now());
        let invocations = self
            .generator
            .iter()
            .filter(|generator| !generator.is_untried)
            .flat_map(|generator| generator.invocations(Choices::seeded(0, 0)));
        for invocation in invocations.take(GENERATED) {
            examples.push(jury.make(&Recipe::Invoked(invocation), cancelled)?);
            let bytes: usize = examples.iter().map(|example| example.bytes().len()).sum();
            if bytes > GENERATED_BYTES || started.elapsed() > GENERATING_TIME {
                break;
            }
        }
        Ok(examples)
    }

    /// A format that fits `examples`, as loose as the validator allows if there is one. One that
    /// is to `grow` inputs reaches beyond the examples.
    pub fn guess_from(
        &self,
        examples: &[Text],
        grow: bool,
        cancelled: Cancelled<'_>,
    ) -> Result<Guess, Trouble> {
        let texts: Vec<_> = examples.iter().map(|example| tidied(example.bytes())).collect();
        let unable = |error| Trouble::Unable(format!("no format can be guessed: {error}"));
        let guess =
            Guess::new(&texts.iter().map(Vec::as_slice).collect::<Vec<_>>()).map_err(unable)?;
        let Some(validator) = &self.validator else {
            return Ok(if grow { guess.with_room() } else { guess });
        };
        let (mut validating, started) = (validator.for_thread(self.limits), Instant::now());
        guess.learn(grow, &mut |text| {
            Ok(started.elapsed() < LEARNING_TIME
                && validating.accepts(text, &self.rules, cancelled)?)
        })
    }

    /// Makes the format that is guessed from the samples the problem's own, so that inputs are
    /// generated from it.
    pub fn adopt_samples(&mut self, cancelled: Cancelled<'_>) -> Result<(), Trouble> {
        let mut jury = Panel::new(self);
        self.samples.iter().try_for_each(|sample| jury.admit(sample, cancelled))?;
        drop(jury);
        let guess = self.guess_from(&self.samples, true, cancelled)?;
        self.format = Some(guess.format.clone());
        self.adopted = Some(guess);
        Ok(())
    }

    /// The guess that shrinking goes by, which is made when it is first needed. Whatever goes
    /// wrong with it only leaves the `failing` input as it is.
    pub(super) fn guess_for(&self, failing: &Text, cancelled: Cancelled<'_>) -> Option<&Guess> {
        let guess = self.guess.get_or_init(|| {
            let mut examples = self.examples(cancelled).unwrap_or_else(|_| self.samples.clone());
            examples.push(failing.clone());
            self.guess_from(&examples, false, cancelled).ok()
        });
        guess.as_ref()
    }

    /// The guess that this run has made, if it has made one.
    pub fn guess(&self) -> Option<&Guess> {
        self.guess.get().and_then(Option::as_ref).or(self.adopted.as_ref())
    }

    /// Whether nothing but a guess says that `input` is valid.
    pub(super) fn rests_on_guess(&self, input: &Text) -> bool {
        input.is_derived && self.validator.is_none() && self.guess().is_some()
    }
}
