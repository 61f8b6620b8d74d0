from scathe.host.store import StateFolder


def test_a_ruleset_is_known_by_its_real_path_and_its_overlays(tmp_path):
    rules, link = tmp_path / "rules.yaml", tmp_path / "link.yaml"
    link.symlink_to(rules)
    StateFolder([rules]).keep("dice", {"real": True})
    assert StateFolder([link]).recall("dice") == {"real": True}
    assert StateFolder([rules, tmp_path / "house.yaml"]).recall("dice") is None
    assert StateFolder([tmp_path / "other" / "rules.yaml"]).recall("dice") is None
    assert list(tmp_path.iterdir()) == [link]


def test_a_folder_that_cannot_be_made_is_reported(tmp_path, monkeypatch):
    (tmp_path / "taken").touch()
    monkeypatch.setenv("SCATHE_STATE_DIR", str(tmp_path / "taken"))
    store = StateFolder([tmp_path / "rules.yaml"])
    assert "cannot write" in str(store.keep("dice", 1))
    assert store.recall("dice") is None
