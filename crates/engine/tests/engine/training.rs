//! Self-play, training, and the networks that come of them.

use std::sync::LazyLock;

use board_core::Variant;
use engine::training::{Dataset, GameReader, GamesError, ScoredGame, SelfPlay, Trainer};
use engine::{Base, Network, NetworkError};
use oz_septimal::{Position as Oz, Rules};
use relay::Position as Relay;

fn self_play() -> SelfPlay<Oz> {
    SelfPlay::new(Rules::DEFAULT).unwrap().with_nodes(60)
}

static GAMES: LazyLock<Vec<ScoredGame<Oz>>> =
    LazyLock::new(|| (0..150).map(|number| self_play().play(number)).collect());

fn dataset(base: Base, games: usize) -> Dataset<Oz> {
    let mut dataset = Dataset::new(base);
    GAMES[..games].iter().for_each(|game| dataset.add(game));
    dataset
}

#[test]
fn a_network_is_learnt_from_self_play_and_reads_back() {
    let dataset = dataset(Base::Derived, 150);
    let mut trainer = Trainer::new(&dataset).unwrap().with_epochs(6);
    while trainer.epochs_left() > 0 {
        trainer.run_epoch();
    }
    assert!(trainer.loss() < trainer.base_loss(), "{trainer:?}");
    assert_eq!(Network::from_bytes(&trainer.network().to_bytes()), Ok(trainer.network()));
}

#[test]
fn training_that_is_resumed_gives_the_same_network() {
    let (dataset, other) = (dataset(Base::Derived, 50), dataset(Base::Derived, 51));
    let trainer = |dataset| Trainer::new(dataset).unwrap().with_epochs(3);
    let mut first = trainer(&dataset);
    first.run_epoch();
    let checkpoint = first.checkpoint();

    let mut second = trainer(&dataset);
    second.resume(&checkpoint).unwrap();
    assert_eq!(second.epochs_left(), 2);
    for trainer in [&mut first, &mut second] {
        (0..2).for_each(|_| trainer.run_epoch());
    }
    assert!(first.checkpoint() == second.checkpoint() && first.checkpoint() != checkpoint);

    assert!(trainer(&other).resume(&checkpoint).is_err());
    assert!(trainer(&dataset).with_seed(1).resume(&checkpoint).is_err());
    assert!(trainer(&dataset).resume(&checkpoint[..checkpoint.len() - 4]).is_err());
}

#[test]
fn too_few_games_are_refused() {
    assert!(Trainer::new(&dataset(Base::Handcrafted, 24)).is_err());
}

#[test]
fn only_a_whole_network_of_the_same_game_is_read() {
    let bytes =
        Trainer::new(&dataset(Base::Handcrafted, 25)).unwrap().with_epochs(0).run().to_bytes();
    assert_eq!(
        Network::<Relay>::from_bytes(&bytes),
        Err(NetworkError::OtherGame("oz-septimal".into()))
    );
    assert_eq!(Network::<Oz>::from_bytes(b"1. e4"), Err(NetworkError::NotANetwork));
    for at in [20, 21, 40, bytes.len() / 2, bytes.len() - 1] {
        let mut changed = bytes.clone();
        changed[at] ^= 1;
        assert_eq!(Network::<Oz>::from_bytes(&changed), Err(NetworkError::Damaged));
        assert_eq!(Network::<Oz>::from_bytes(&bytes[..at]), Err(NetworkError::Damaged));
    }
}

#[test]
fn a_file_of_games_reads_back_as_far_as_it_is_whole() {
    let mut file = self_play().header();
    GAMES[..3].iter().for_each(|game| game.write(&mut file));
    let read =
        |bytes| GameReader::<Oz>::new(bytes).unwrap().collect::<Result<Vec<_>, _>>().unwrap();
    assert_eq!(read(&file), GAMES[..3]);
    assert_eq!(read(&file[..file.len() - 1]), GAMES[..2]);
    let as_relay: Vec<_> = GameReader::<Relay>::new(&file).unwrap().collect();
    assert!(matches!(as_relay[..], [Err(GamesError::Game { .. })]));
}

#[test]
fn a_game_in_series_is_learnt_within_a_series_only_where_the_colours_alternate() {
    fn check<V: Variant>(rules: V::Rules, is_learnt: fn(&V) -> bool) {
        let self_play = SelfPlay::<V>::new(rules).unwrap().without_network().with_nodes(500);
        let games: Vec<_> = (0..100).map(|number| self_play.play(number)).collect();
        let mut learnt = 0;
        for game in &games {
            let mut position = game.start().clone();
            for &(mv, _) in game.plies() {
                learnt += usize::from(is_learnt(&position));
                position = position.legal(mv).unwrap().play();
            }
        }
        let dataset: Dataset<V> = games.into_iter().collect();
        assert_eq!(dataset.len(), learnt);
        let mut trainer = Trainer::new(&dataset).unwrap().with_epochs(6);
        (0..6).for_each(|_| trainer.run_epoch());
        let in_integers = trainer.loss_of(&trainer.network());
        assert!(trainer.loss() < trainer.base_loss(), "{trainer:?}");
        assert!((in_integers / trainer.loss() - 1.0).abs() < 0.05, "{in_integers}, {trainer:?}");
    }
    check::<progressive::Position>(progressive::Rules::DEFAULT, |_| true);
    check::<progressive::ordinary::Position>(progressive::ordinary::Rules::ITALIAN, |it| {
        it.series_number() == Some(it.plies_left())
    });
}
