# `make run` plays, and `make test` tests. Both install missing system packages first.
# Options go in ARGS: make run ARGS="--lang ja"

.PHONY: run test lint budget dist packages

run: packages
	cargo run --release --locked -- $(ARGS)

test: packages
	cargo test --locked

lint: packages
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings

# Counts the instructions of a frame and a tick, and fails if one exceeds the 486 budget.
budget:
	@sh scripts/install-packages.sh valgrind
	cargo bench --locked --bench budget

# Bundles for Linux and Windows, and a .deb, in target/dist. Some only: make dist ARGS=linux
dist: packages
	setup/packaging/dist.sh $(ARGS)

packages:
	@sh scripts/install-packages.sh
