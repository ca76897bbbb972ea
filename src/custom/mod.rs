//! A problem that is made of a format and a user's own programs.

mod alone;
mod audit;
mod checker;

mod files;
mod generator;
mod guessing;
mod hole;
mod interactor;
mod jury;
mod landmarks;
mod member;
mod pacer;
#[cfg(feature = "cli")]
pub mod package;
mod protocol;
mod recipe;
mod reference;
mod rules;
pub mod schedule;
mod screening;
mod shrinking;
mod stamina;
pub mod sweep;
pub mod test_set;
mod text;
mod validator;

use std::ffi::OsString;
use std::io::BufRead;
use std::sync::OnceLock;
use std::time::Duration;

use crate::basics::choices::Choices;
pub use crate::basics::compare::{Comparer, Tolerance};
pub use crate::basics::conventions::Rules;
use crate::basics::limits::Limits;
use crate::basics::shrinking::BoxedPass;
use crate::basics::text::{InputError, read_bounded, tidied};
use crate::basics::trouble::{JuryFault, Trouble};
use crate::format::{Generable, Guess, Rigour};
use crate::problem::{Batch, Cancelled, Extent, Jury, Pace, Problem, Spec};
use crate::process::Program;
use alone::Independence;
pub use checker::Checker;
pub use generator::{Generator, Invocation};
use hole::{Dissent, Hole};
pub use interactor::Interactor;
pub use jury::Panel;
pub use landmarks::landmarks;
use pacer::{Kind, Pacer};
pub use protocol::Protocol;
pub use recipe::Recipe;
pub use reference::Reference;
pub use rules::TestData;
use schedule::Schedule;
pub use text::Text;
pub use validator::Validator;

/// What a user's problem is called in a report.
pub const NAME: &str = "custom";

/// The limits of most contests.
pub const USUAL_LIMITS: Limits = Limits::new(Duration::from_secs(2), 1024 << 20);

/// Of a timed run: what the generator gets beside a format, and what changed samples get.
const GENERATORS_SHARE: f64 = 0.4;
const MUTATIONS_SHARE: f64 = 0.25;

pub struct Custom {
    /// The solution's.
    pub limits: Limits,
    /// What inputs are generated from: the given format, or one guessed from the samples.
    pub format: Option<Generable>,
    pub samples: Vec<Text>,
    /// Set if `format` is a guess.
    adopted: Option<Guess>,
    /// The guess for a failure that no `format` fits.
    guess: OnceLock<Option<Guess>>,
    pub generator: Option<Generator>,
    pub validator: Option<Validator>,
    pub reference: Option<Reference>,
    pub checker: Option<Checker>,
    pub interactor: Option<Interactor>,
    /// Another accepted solution, which must agree before a made-up input counts.
    pub second_opinion: Option<Program>,
    /// It is not asked where accepted solutions are tested against each other.
    pub asks_second_opinion: bool,
    hole: Hole,
    /// For the inputs that are no tests with rules of their own.
    pub rules: Rules,
    /// Numbers for generated cases to gather round.
    pub landmarks: Vec<i64>,
    /// The largest size that a climb may reach.
    pub max_size: usize,
    /// Whether the run ends by the clock, which may then also decide what is run.
    pub is_timed: bool,
    /// Whether the reference is an accepted solution, whose crash speaks against an input.
    pub is_package: bool,
    pacer: Pacer,
    independence: Independence,
}

impl Custom {
    /// A problem that has no programs yet.
    pub fn new(limits: Limits, format: Option<Generable>) -> Self {
        Self {
            limits,
            format,
            samples: Vec::new(),
            adopted: None,
            guess: OnceLock::new(),
            generator: None,
            validator: None,
            reference: None,
            checker: None,
            interactor: None,
            second_opinion: None,
            asks_second_opinion: true,
            hole: Hole::default(),
            rules: Rules::default(),
            landmarks: Vec::new(),
            max_size: usize::MAX,
            is_timed: false,
            is_package: false,
            pacer: Pacer::default(),
            independence: Independence::default(),
        }
    }

    /// Gives the reference its whole time limit on every input, and not what it should need.
    pub fn be_patient(&mut self) {
        self.reference.iter_mut().for_each(|reference| reference.stamina.is_patient = true);
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        let single = [
            self.reference.as_ref().map(|reference| &reference.program),
            self.checker.as_ref().map(|checker| &checker.program),
        ];
        let generators = self.generator.iter().flat_map(|generator| &generator.programs);
        generators
            .chain(self.validator.iter().flat_map(Validator::programs))
            .chain(single.into_iter().flatten())
    }

    fn rules_for<'a>(&'a self, input: &'a Text) -> &'a Rules {
        input.test.as_ref().map_or(&self.rules, |test| &test.rules)
    }

    /// What a generator prints for one of the problem's tests.
    pub fn output_of_generator(
        &self,
        program: &Program,
        arguments: &[OsString],
        cancelled: Cancelled<'_>,
    ) -> Result<Vec<u8>, Trouble> {
        generator::output(program, arguments, member::Member::limits(self.limits), cancelled)
    }

    /// What the run so far gives reason to suspect of the jury.
    pub fn warnings(&self) -> Vec<String> {
        let warnings = [
            self.generator.as_ref().and_then(Generator::warning),
            self.validator.as_ref().and_then(Validator::warning),
            self.reference.as_ref().and_then(Reference::warning),
            self.checker.as_ref().and_then(Checker::warning),
        ];
        warnings.into_iter().flatten().collect()
    }

    /// An input that the validator lets through and that the right solutions fail on, if one came.
    pub fn dissent(&self) -> Option<&Dissent> {
        self.hole.first().filter(|_| self.validator.is_some() || self.is_package)
    }

    /// The fault that only the end of a run can show: a validator that has accepted nothing, or
    /// a reference that has never answered, or never with anything.
    pub fn closing_fault(&self) -> Option<Box<JuryFault>> {
        let of_reference =
            |reference: &Reference| reference.silence().or_else(|| reference.emptiness());
        let of_validator = self.validator.as_ref().and_then(Validator::refusal_of_all);
        of_validator.or_else(|| of_reference(self.reference.as_ref()?))
    }

    /// The format that the user gave, and that every input must keep.
    pub fn given_format(&self) -> Option<&Generable> {
        self.format.as_ref().filter(|_| self.guess().is_none())
    }

    /// The format that failures are shrunk under, whether given or guessed.
    pub fn known_format(&self) -> Option<&Generable> {
        self.guess().map(|guess| &guess.format).or(self.format.as_ref())
    }

    /// `bytes` as they are, unless they break the format.
    pub fn text(&self, bytes: &[u8]) -> Result<Text, InputError> {
        let mut text = Text::new(bytes);
        if let Some(format) = self.given_format() {
            text.facts = Some(format.facts(&format.read(bytes, Rigour::Lenient)?));
        }
        Ok(text)
    }

    /// An input that an earlier run saved. A package's validator may have been mended since.
    pub fn earlier_failure(&self, bytes: &[u8]) -> Option<Text> {
        let mut text = self.text(bytes).ok()?;
        text.is_derived = self.is_package;
        Some(text)
    }

    /// Every input there is, if a timed run has nothing else to try and they are few.
    pub fn every_input(&self) -> Option<Vec<Recipe>> {
        let is_all = self.is_timed && self.generator.is_none() && self.max_size == usize::MAX;
        schedule::everything(self.given_format().filter(|_| is_all)?)
    }

    /// Changed samples without end, if there is a format to change them by.
    fn mutations(&self, seed: u64) -> impl Iterator<Item = Batch<Recipe>> {
        const BATCH: usize = 4;
        let (mut choices, samples) = (Choices::seeded(seed, 2), self.samples.len());
        let is_due = || !self.is_timed || self.pacer.allows(Kind::Mutated, MUTATIONS_SHARE);
        let batches = std::iter::repeat_with(move || {
            let recipes = (0..BATCH)
                .map(|_| Recipe::Mutated { sample: choices.below(samples), seed: choices.seed() });
            Batch::Cases(recipes.collect::<Vec<_>>().into_iter().filter(|_| is_due()).collect())
        });
        batches.take(if samples > 0 && self.format.is_some() { usize::MAX } else { 0 })
    }

    /// The generator's cases, without end.
    fn invocations(&self, seed: u64) -> impl Iterator<Item = Batch<Recipe>> {
        /// Enough that handing a batch to a worker costs little beside it. The first batches are
        /// smaller, so that a short or slow run still uses every job and shard.
        const BATCH: usize = 16;
        let generators = self.generator.iter();
        let mut invocations =
            generators.flat_map(move |generator| generator.invocations(Choices::seeded(seed, 0)));
        (BATCH..).map_while(move |number| {
            let batch: Vec<_> = invocations
                .by_ref()
                .take((number / BATCH).min(BATCH))
                .map(Recipe::Invoked)
                .collect();
            (!batch.is_empty()).then_some(Batch::Cases(batch))
        })
    }
}

impl Problem for Custom {
    type Input = Text;
    type Recipe = Recipe;

    fn spec(&self) -> Spec {
        Spec {
            name: NAME,
            limits: self.limits,
            max_size: self.format.as_ref().and_then(|format| format.size_limit()),
            steps: None,
        }
    }

    fn jury(&self) -> impl Jury<Self> {
        Panel::new(self)
    }

    fn read(&self, source: &mut dyn BufRead) -> Result<Text, InputError> {
        let bytes = tidied(&read_bounded(source)?);
        match self.given_format() {
            Some(format) if format.read(&bytes, Rigour::Strict).is_err() => {
                self.text(&format.print(&format.read(&bytes, Rigour::Lenient)?))
            }
            _ => self.text(&bytes),
        }
    }

    fn print_into(&self, input: &Text, text: &mut Vec<u8>) {
        input.bytes().clone_into(text);
    }

    fn extent(&self, input: &Text) -> Extent {
        input.extent()
    }

    fn size(&self, input: &Text) -> usize {
        let facts = input.facts.filter(|_| self.spec().max_size.is_some());
        facts.map_or(input.extent().size(), |facts| facts.size.max(1))
    }

    fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    fn is_vouched_for(&self, input: &Text) -> bool {
        !self.rests_on_guess(input)
    }

    fn describe(&self, input: &Text) -> Option<String> {
        let format = self.known_format()?;
        Some(format.describe(&format.read(input.bytes(), Rigour::Lenient).ok()?))
            .filter(|words| !words.is_empty())
    }

    fn halve(&self, input: &Text) -> Option<Text> {
        let format = self.format.as_ref()?;
        Some(Text::derived(
            format,
            &format.halved(&format.read(input.bytes(), Rigour::Lenient).ok()?)?,
        ))
    }

    fn recipe(&self, id: &str) -> Result<Recipe, String> {
        let number = id
            .strip_prefix(recipe::SMALLEST)
            .and_then(|rest| rest.strip_prefix('-')?.parse::<usize>().ok());
        let mutated = id.strip_prefix("sample").and_then(|rest| rest.split_once('-'));
        let mutated = mutated.and_then(|(sample, seed)| {
            Some((sample.parse::<usize>().ok()?.checked_sub(1)?, seed.parse().ok()?))
        });
        if let Some((sample, seed)) = mutated.filter(|&(sample, _)| sample < self.samples.len()) {
            return Ok(Recipe::Mutated { sample, seed });
        }
        match (&self.format, &self.generator, number) {
            (Some(format), _, Some(number @ 1..)) => schedule::smallest(format, usize::MAX)
                .nth(number - 1)
                .ok_or(format!("there is no case `{id}`")),
            (Some(format), ..) if !id.starts_with("gen-") => {
                format.recipe(id).map(Recipe::Generated)
            }
            (_, Some(generator), _) => generator.invocation(id).map(Recipe::Invoked),
            _ => Err("a case id needs the generator or the format that made it".to_owned()),
        }
    }

    /// The format takes turns with the generator and with changed samples.
    fn schedule(&self, seed: u64, max_size: usize, _: Pace) -> impl Iterator<Item = Batch<Recipe>> {
        let pacer = self.is_timed.then_some(&self.pacer);
        let all = self.every_input();
        let mut mutations = self.mutations(seed).take(if all.is_some() { 0 } else { usize::MAX });
        let of_format: Box<dyn Iterator<Item = _>> = match (all, &self.format) {
            (Some(all), _) => Box::new(all.into_iter().map(|recipe| Batch::Cases(vec![recipe]))),
            (None, Some(format)) => {
                Box::new(Schedule::new(format, &self.landmarks, pacer, seed, max_size))
            }
            (None, None) => Box::new(std::iter::empty()),
        };
        let is_due = move || {
            self.format.is_none()
                || pacer.is_none_or(|pacer| pacer.allows(Kind::Invoked, GENERATORS_SHARE))
        };
        let invoked = self
            .invocations(seed)
            .map(move |batch| if is_due() { batch } else { Batch::Cases(Vec::new()) });
        let (mut of_format, mut invoked) = (of_format.fuse(), invoked.fuse());
        let turns =
            std::iter::repeat_with(move || [invoked.next(), mutations.next(), of_format.next()]);
        let batches = turns.take_while(|turn| turn.iter().any(Option::is_some)).flatten().flatten();
        [Batch::Stored(0..=max_size)].into_iter().chain(batches)
    }

    fn mutate(&self, input: &Text, choices: &mut Choices<'_>) -> Text {
        let neighbour = self.format.as_ref().and_then(|format| {
            let table = format.read(input.bytes(), Rigour::Lenient).ok()?;
            let max_size = self.max_size.min(format.size_limit().unwrap_or(0));
            Some(Text::derived(format, &format.mutate(&table, max_size, choices)))
        });
        neighbour.unwrap_or_else(|| input.clone())
    }

    fn is_simpler(&self, input: &Text, than: &Text) -> bool {
        input.compare_simplicity(than).is_lt()
    }

    fn passes(&self) -> Vec<BoxedPass<'_, Text, Recipe>> {
        shrinking::passes(self)
    }
}
