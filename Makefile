# `make run` plays, and `make test` tests. Both install missing system packages first.
# Options go in ARGS: make run ARGS="--lang ja"

.PHONY: run test lint packages

run: packages
	cargo run --release --locked -- $(ARGS)

test: packages
	cargo test --locked

lint: packages
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings

packages:
	@sh scripts/install-packages.sh
