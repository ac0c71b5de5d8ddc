from player import Player
from tilewright.app import start


def shown(player):
    return [text for text, _ in player.frames(1).texts() if text.startswith("News")]


def test_the_latest_notice_shows_at_once_and_replaces_stale_news():
    player = Player(start.launcher())
    for number in range(5):
        player.shell.notices.mention(f"News {number}")
        assert shown(player) == [f"News {number}"]


def test_no_warning_is_lost_under_later_ones():
    player, seen = Player(start.launcher()), []
    for number in range(5):
        player.shell.notices.warn(f"News {number}")
    while texts := shown(player):
        seen += [text for text in texts if text not in seen]
        player.frames(20)
    assert seen == ["News 4", "News 3", "News 2", "News 1", "News 0"]


def test_a_folder_that_the_player_cannot_see_is_not_named():
    notices = start.launcher().notices
    notices.hidden_folders = ["/player", "/tmp"]
    notices.warn('/player/levels/words/cave.json: "/tmp/tmp1x/a b.png" is missing; see words/player/one')
    assert notices.waiting == ['cave.json: "a b.png" is missing; see words/player/one']
