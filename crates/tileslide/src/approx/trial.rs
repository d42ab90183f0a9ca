//! Single attempts with a model of the caller's, for the tuner.

use super::attempt::{Attempt, Opening};
use super::beam::{Beam, End};
use super::construct::Builder;
use super::model::{Model, Networks};
use super::network::{Network, Weights};
use super::pace::{Budget, GivenUp, Pace};
use super::recipe::{STEP, Size};
use super::record::{Contest, Recorder};
use crate::board::{Metric, Problem};
use crate::control::Unlimited;

/// What one search teaches.
pub(crate) struct Lesson<'a> {
    pub network: &'a Network,
    /// The axes that it sees reversed.
    pub reverses: [bool; 2],
    pub contests: &'a [Contest],
    /// The steps of the path that won.
    pub steps: u32,
    /// Whether that path reached the goal.
    pub has_arrived: bool,
    /// What the network's output for one move adds to a score.
    pub unit: f32,
}

/// Learns the network of one size while an attempt uses it.
pub(crate) trait Pupil: Send {
    fn size(&self) -> Size;

    /// Gives the weights for the next search, or `None` to end the attempt.
    fn learn(&mut self, lesson: Lesson<'_>) -> Option<Weights>;
}

/// The length of one attempt's path. A pupil may end the attempt, which then has none.
pub(crate) fn trial<'a>(
    problem: &Problem,
    metric: Metric,
    model: &Model,
    (opening, budget): (Opening, Budget),
    pupil: Option<&mut (dyn Pupil + 'a)>,
) -> Option<u32> {
    let mut beam = Beam::new(&|| u64::MAX, 1);
    beam.recorder = pupil.is_some().then(Recorder::default);
    let attempt = Attempt {
        board: Builder::new(problem),
        metric,
        recipes: model.recipes,
        networks: Networks::new(model, problem),
        limit: u32::MAX,
        beam,
        pace: &mut Pace::new(&Unlimited, budget),
        pupil: pupil.map(|pupil| pupil as &mut dyn Pupil),
    };
    let moves = attempt.run(opening).ok()?.finish(|| true)?;
    assert!(problem.is_solved_by(&moves));
    Some(metric.length(&moves))
}

impl Attempt<'_, '_> {
    /// Shows the last search to the pupil.
    pub(super) fn teach(&mut self, size: Size, end: End) -> Result<(), GivenUp> {
        let Some((pupil, recorder)) = self.pupil.as_mut().zip(self.beam.recorder.as_ref()) else {
            return Ok(());
        };
        if size != pupil.size() {
            return Err(GivenUp);
        }
        let lesson = Lesson {
            network: &self.networks.get(size),
            reverses: self.networks.reverses,
            contests: &recorder.contests,
            steps: recorder.steps,
            has_arrived: end == End::Arrived,
            unit: self.recipes.inwards(size).gain * STEP,
        };
        self.networks.replace(size, &pupil.learn(lesson).ok_or(GivenUp)?);
        Ok(())
    }
}
