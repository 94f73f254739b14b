//! The order of events, interruptions, saves and reloads.

use yarnspool_runtime::present::*;
use yarnspool_runtime::*;

use crate::kit::*;

#[test]
fn presenters_are_told_everything_in_order_and_options_go_only_to_those_that_want_them() {
    let mut runner =
        started(table("Hi.\n-> A\n-> B\n    <<detour Far>>\n===\ntitle: Far\n---\nFar."));
    let (chooser, reader) = (Spy::join(&mut runner, true), Spy::join(&mut runner, false));
    tick(&mut runner, 0);
    assert!(runner.choose(0).is_err());
    skip(&mut runner);
    assert!(runner.choose(2).is_err());
    runner.choose(1).unwrap();
    tick(&mut runner, 0);
    skip(&mut runner);
    let mut told = vec!["started", "prepare Start 3", "Hi.", "line over", "A|B", "options over"];
    told.extend(["prepare Far 1", "Far.", "line over", "prepare Start 3", "ended"]);
    assert_eq!(chooser.take(), told);
    told.drain(4..6);
    assert_eq!(reader.take(), told);
    assert!(!runner.is_running());
}

#[test]
fn a_line_ends_when_all_have_finished() {
    let mut runner = started(table("One.\nTwo."));
    for delay in [10, 300] {
        runner.add_presenter(LinePresenter::default().with_speed(0.0).with_auto_advance(ms(delay)));
    }
    [0, 299].into_iter().for_each(|it| tick(&mut runner, it));
    assert_eq!(text(&runner), "One.");
    tick(&mut runner, 1);
    assert_eq!(text(&runner), "Two.");
}

#[test]
fn options_fall_through_if_none_is_available_or_nothing_handles_them() {
    let mut runner = started(table("-> A <<if false>>\n    Wrong.\nAfter."));
    let log = Spy::join(&mut runner, true);
    tick(&mut runner, 0);
    assert_eq!((log.take().pop().unwrap().as_str(), problems(&mut runner).len()), ("After.", 0));

    let mut runner = started(table("-> A\n    Wrong.\nAfter."));
    tick(&mut runner, 0);
    assert_eq!(text(&runner), "After.");
    assert_eq!(
        problems(&mut runner),
        ["Script.yarn:3: no presenter handles options, so these were passed over"]
    );
}

#[test]
fn a_node_groups_lines_are_announced_for_the_member_that_runs() {
    let member = |when, body| format!("===\ntitle: Bark\nwhen: {when}\n---\n{body}\n");
    let body =
        format!("<<jump Bark>>\n{}{}", member("false", "No."), member("always", "Yes.\nAye."));
    let mut runner = started(table(&body));
    let log = Spy::join(&mut runner, false);
    tick(&mut runner, 0);
    let told = log.take();
    let [.., prepared, line] = &told[..] else { panic!("{told:?}") };
    assert!(prepared.starts_with("prepare Bark") && prepared.ends_with(" 2"), "{told:?}");
    assert_eq!(line, "Yes.");
}

/// Asks the line provider for another line, and the asset provider for this one's sound.
struct Curious(Log);

impl Presenter for Curious {
    fn update_line(&mut self, line: LocalizedLine<'_>, stage: &mut Stage<'_>) -> Progress {
        let AssetStatus::Failed(error) = stage.asset(line.line(), AssetKind::SOUND) else {
            return Progress::Busy;
        };
        self.0.add(format!("{} {error}", stage.localizer().line("line:two", &[]).unwrap().text()));
        Progress::Finished
    }
}

#[test]
fn presenters_reach_the_two_providers_that_a_runner_makes_for_itself() {
    let mut runner = started(table("One. #audio:/Game/Voice/Unrecorded\nTwo. #line:two"));
    let log = Log::default();
    runner.add_presenter(Curious(log.clone()));
    eventually(|| {
        tick(&mut runner, 0);
        text(&runner) == "Two."
    });
    assert_eq!(log.take(), ["Two. there is no sound at `Voice/Unrecorded`"]);
}

struct Impatient;

impl Presenter for Impatient {
    fn line_started(&mut self, _: LocalizedLine<'_>, stage: &mut Stage<'_>) {
        stage.stop();
    }

    fn handles_options(&self) -> bool {
        true
    }

    fn update_options(&mut self, options: Options<'_>, _: &mut Stage<'_>) -> Option<usize> {
        Some(options.len() - 1)
    }
}

#[test]
fn a_presenter_can_choose_and_stop() {
    let mut runner = started(table("-> A\n-> B\n    Bee.\nNever."));
    runner.add_presenter(Impatient);
    let log = Spy::join(&mut runner, false);
    tick(&mut runner, 0);
    assert_eq!(log.take()[2..], ["Bee.", "line over", "ended"]);
}

#[test]
fn stop_works_at_every_moment_and_the_runner_starts_again_cleanly() {
    let last = ["", "line over", "prepare Start 2|One.|line over", "options over"];
    for (steps, last) in last.into_iter().enumerate() {
        let mut runner = started(table("One.\n<<wait 1>>\n-> A"));
        let log = Spy::join(&mut runner, true);
        for _ in 0..steps {
            runner.next_line();
            tick(&mut runner, 1000);
        }
        runner.hurry_up();
        runner.next_line();
        runner.stop();
        runner.stop();
        tick(&mut runner, 1000);
        let told = log.take().join("|");
        assert!(
            if steps == 0 { told.is_empty() } else { told.ends_with(&format!("{last}|ended")) },
            "{told}"
        );

        runner.start("Start").unwrap();
        (0..3).for_each(|_| tick(&mut runner, 1000));
        assert_eq!(log.take(), ["started", "prepare Start 2", "One."]);
    }
}

#[test]
fn a_failing_script_ends_the_dialogue() {
    let mut runner = started(table("{unknown()}"));
    let log = Spy::join(&mut runner, false);
    assert_eq!(runner.update(ms(0)).unwrap_err().position(), Some(("Script.yarn", 3)));
    assert_eq!(log.take().last().unwrap(), "ended");
    assert!(!runner.is_running());
}

#[test]
fn a_presenter_added_late_joins_the_line_on_show() {
    let mut runner = started(table("One.\nTwo."));
    Spy::join(&mut runner, false);
    tick(&mut runner, 0);
    let log = Spy::join(&mut runner, false);
    tick(&mut runner, 0);
    assert_eq!(log.take(), ["started", "prepare Start 2", "One."]);
}

/// Finishes each clip at once.
struct Mute(usize);

impl AudioOutput for Mute {
    fn play(&mut self, _: &Asset) -> Result<(), AudioError> {
        self.0 += 1;
        Ok(())
    }

    fn is_playing(&mut self, _: std::time::Duration) -> bool {
        false
    }

    fn set_gain(&mut self, _: f32) {}

    fn stop(&mut self) {}
}

#[test]
fn a_warm_runner_allocates_nothing() {
    let body = "<<declare $n = 2.5>>\nRosa: [b]{$n}[/b][pause=5/] miles. #line:a #audio:/Game/en/a
Rosa: Row. #line:b #audio:en/b\n<<wait 0.01>>\n<<row Wren {$n}>>\n-> Again. #line:c\n    <<jump Start>>";
    for is_tagged in [true, false] {
        let (mut runner, cache) = (started(table(body)), disk(&["en/a.ogg", "en/b.ogg"]).0);
        match is_tagged {
            true => runner.set_asset_provider(TagAssetProvider::new(cache)),
            false => runner
                .set_asset_provider(LanguageFolderProvider::new(cache, LanguageFolders::ByLocale)),
        }
        runner.add_presenter(LinePresenter::default());
        runner.add_presenter(CaptionPresenter::default());
        runner.add_presenter(OptionsPresenter);
        runner.add_presenter(VoiceOverPresenter::new(Mute(0)));
        runner.add_command("row", |_: &str, _: f32| {});
        let mut laps = |count| {
            for _ in 0..count {
                eventually(|| {
                    tick(&mut runner, 16);
                    runner.options().is_some()
                });
                runner.choose(0).unwrap();
            }
        };
        laps(2);
        assert_eq!(allocation_counter::measure(|| laps(5)).count_total, 0);
        assert_eq!(runner.presenter::<VoiceOverPresenter<Mute>>().unwrap().output.0, 14);
    }
}
