use super::*;
use crate::uninstall;

/// Stops a first install and an upgrade after each of their steps. Checks are given the trees from before both.
fn at_every_step(check: impl Fn(&Machine, Job, &Tree, &Tree)) {
    for is_upgrade in [false, true] {
        for steps in 1.. {
            let machine = Machine::new();
            let bare = machine.tree();
            if is_upgrade {
                machine.install();
            }
            machine.download("second");
            let (former, mut job) = (machine.tree(), machine.job(Purpose::Install).unwrap());
            (0..steps).for_each(|_| job.step().unwrap());
            if job.is_done() {
                break;
            }
            check(&machine, job, &bare, &former);
        }
    }
}

#[test]
fn a_killed_install_is_noticed_and_can_be_run_again() {
    at_every_step(|machine, killed, bare, _| {
        drop(killed);
        assert!(machine.faults().contains(&Cause::Unfinished));
        machine.install();
        assert_eq!(read(&machine.site.game()), "second");
        uninstall(&machine.site).unwrap();
        assert_eq!(machine.tree(), *bare);
    });
}

#[test]
fn a_killed_install_can_be_uninstalled() {
    at_every_step(|machine, killed, bare, _| {
        drop(killed);
        uninstall(&machine.site).unwrap();
        assert_eq!(machine.tree(), *bare);
    });
}

#[test]
fn a_second_setup_keeps_out_of_a_folder_that_one_is_at_work_in() {
    at_every_step(|machine, mut first, _, _| {
        machine.assert_refuses(Cause::Busy, |machine| machine.run(Purpose::Install));
        machine.assert_refuses(Cause::Busy, |machine| uninstall(&machine.site));
        first.run(|_| {}).unwrap();
        assert_eq!(machine.faults(), []);
    });
}

#[test]
fn cancelling_brings_back_the_former_state() {
    at_every_step(|machine, job, _, former| {
        if job.can_cancel() {
            job.cancel().unwrap();
            assert_eq!(machine.tree(), *former);
        }
    });
}

#[test]
fn a_file_that_the_player_made_after_an_interruption_is_not_setups() {
    let machine = Machine::new();
    machine.job(Purpose::Install).unwrap().step().unwrap();
    write(&machine.site.game(), "mine");
    machine.assert_refuses(Cause::Foreign, |machine| machine.run(Purpose::Install));
    uninstall(&machine.site).unwrap();
    assert_eq!(read(&machine.site.game()), "mine");
}

#[test]
fn an_upgrade_that_cannot_write_a_file_leaves_the_former_version() {
    let machine = Machine::new();
    machine.install();
    machine.download("second");
    let mut job = machine.job(Purpose::Install).unwrap();
    fs::create_dir(machine.installed("bin/redcliffs-setup.redcliffs-part")).unwrap();
    machine.assert_refuses(Cause::System, |_| job.run(|_| {}));
    assert_eq!(machine.faults(), []);
}
