use super::*;
use crate::oracle::{METRICS, shape};

#[test]
#[ignore = "slow"]
fn training_from_nothing_shortens_paths() {
    let mut tuner = Tuner::new(Metric::Single);
    let before = tuner.held_out(Subject::Small, 20).iter().sum::<u32>();
    tuner.train(250_000, 40, 0.01, 1);
    let after = tuner.held_out(Subject::Small, 20).iter().sum::<u32>();
    assert!(100 * after < 99 * before, "{before} {after}");
}

#[test]
#[ignore = "slow"]
fn a_seed_gives_one_model_on_any_number_of_threads() {
    let fitted = |(threads, seed)| {
        let (mut tuner, pool) = (Tuner::new(Metric::Multi), rayon::ThreadPoolBuilder::new());
        pool.num_threads(threads).build().unwrap().install(|| {
            tuner.train(2000, 40, 0.01, seed);
            tuner.evolve(Subject::Small, 8, seed);
        });
        tuner.bytes_mut().to_vec()
    };
    let [one, three, other] = [(1, 1), (3, 1), (1, 2)].map(fitted);
    assert!(one == three && one != other);
}

#[test]
fn evolution_finds_the_low_point_and_leaves_the_rest() {
    let start = Model::fitted(Metric::Single).phases;
    let (chosen, best) = (Subject::Small.chosen(start), 2.0 * start.small.early);
    let length =
        |_: &Problem, phases: &PhaseWeights| (1e4 * (phases.small.early - best).abs()) as u32;
    let board = |random: &mut Random| shuffled(shape(2, 2), random);
    let end = evolve::evolve(start, &chosen, 400, &mut Random::seed_from_u64(1), board, length);
    assert!((end.small.early / best - 1.0).abs() < 0.05, "{end:?}");
    assert_eq!(
        (end.medium.early, end.small.levelling),
        (start.medium.early, start.small.levelling)
    );
}

#[test]
#[ignore = "slow"]
fn the_fitted_model_gives_shorter_paths_than_one_without_its_network_or_its_terms() {
    let subjects = [(Subject::Small, 6), (Subject::Medium, 1), (Subject::Large, 4)];
    for (metric, (subject, boards)) in METRICS.into_iter().flat_map(|m| subjects.map(|s| (m, s))) {
        let mut tuners = [(); 3].map(|()| Tuner::fitted(metric));
        tuners[1].model.parameters = Zeroable::zeroed();
        let PhaseWeights { small, medium, large, .. } = &mut tuners[2].model.phases;
        for terms in [small, medium, large] {
            (terms.square, terms.conflict, terms.early, terms.staircase) = (0.0, 0.0, 0.0, 0.0);
        }
        let totals @ [fitted, no_network, no_terms] =
            tuners.map(|tuner| tuner.held_out(subject, boards).iter().sum::<u32>());
        assert!(fitted < no_network.min(no_terms), "{metric} {subject:?}: {totals:?}");
    }
}

/// So a recipe cannot change without a new run.
#[test]
fn the_fitted_files_are_as_the_tuner_saves_them_and_name_the_recipe_beside_them() {
    let (folder, fitted) = (tempfile::tempdir().unwrap(), Path::new("src/approx/fitted"));
    for metric in METRICS {
        let read = |folder: &Path, ending| std::fs::read(folder.join(format!("{metric}.{ending}")));
        let recipe = String::from_utf8(read(fitted, "recipe").unwrap()).unwrap();
        let is_step =
            |line: &&str| !["#", "score", "\n"].iter().any(|start| line.starts_with(start));
        let steps = String::from_iter(recipe.split_inclusive('\n').filter(is_step));
        Tuner::fitted(metric).save(folder.path(), &format!("seed 1\n{steps}")).unwrap();
        for ending in ["rs", "bin"] {
            assert!(
                read(folder.path(), ending).unwrap() == read(fitted, ending).unwrap(),
                "{ending}"
            );
        }
    }
}
