# `make run` plays, and `make test` tests. Both install missing system packages first.
# Options go in ARGS: make run ARGS="--lang ja"

.PHONY: run test lint dist packages

run: packages
	cargo run --release --locked -- $(ARGS)

test: packages
	cargo test --locked

lint: packages
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings

# Bundles for Linux and Windows, and a .deb, in target/dist. Some only: make dist ARGS=linux
dist: packages
	setup/packaging/dist.sh $(ARGS)

packages:
	@sh scripts/install-packages.sh
