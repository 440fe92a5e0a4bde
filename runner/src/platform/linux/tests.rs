use super::activity::*;
use crate::platform::talk::Activity;

#[test]
fn only_a_read_of_the_input_or_an_endless_poll_waits_for_the_other_party() {
    let activity = |number, arguments, is_main| of_call(&format!("{number} {arguments}\n"), is_main, |fd| fd == 0);
    assert_eq!(activity(libc::SYS_read, "0x0 0x7f00 0x1000", false), Activity::Reading);
    assert_eq!(activity(libc::SYS_read, "0xc8 0x7f00 0x8", true), Activity::Idle);
    assert_eq!(activity(libc::SYS_epoll_pwait, "0xd 0x7f00 0x400 0xffffffffffffffff", true), Activity::MayBeReading);
    assert_eq!(activity(libc::SYS_epoll_pwait, "0xd 0x7f00 0x400 0xffffffff", false), Activity::Idle);
    assert_eq!(activity(libc::SYS_epoll_pwait, "0xd 0x7f00 0x400 0x3e8", true), Activity::Unknown);
    assert_eq!(activity(libc::SYS_clock_nanosleep, "0x1 0x1", false), Activity::Sleeping);
    assert_eq!(of_call("running\n", true, |_| true), Activity::Busy);
}
