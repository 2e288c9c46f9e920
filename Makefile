GAMESIZE = cargo run --quiet --locked -p experiments --
BINARY = $(or $(CARGO_TARGET_DIR),target)/debug/gamesize
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)
ENDING = N:AT86.8.KT3.J J95.J4.Q62.4 Q7.96.874.32 K.QT53..T986
DEAL = N:K6.KT873.AKJ97.3 AT984.AJ52.Q2.J6 QJ53.Q4.843.AQ97 72.96.T65.KT8542

.PHONY: test verify lint bench bench-release results study full-scale
.PHONY: tested-binary test-released test-latex test-slurm test-install

# The quick tests.
test:
	cargo test --workspace --locked

# The slow checks against known values.
verify:
	cargo test --workspace --locked --tests -- --ignored

# Tests unwind. If the program aborted beside them, cargo would compile every crate twice.
test verify lint bench tested-binary test-released test-latex: export CARGO_PROFILE_DEV_PANIC = unwind

lint:
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	cargo check --workspace --locked
	RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps --locked

# Every speed target beside its baseline. Run it on an idle machine.
bench:
	cargo bench --workspace --locked --profile dev --bench '*'

# The last commit beside 0.1.0, from a clone to the first result and command by command.
bench-release:
	bash experiments/benches/release.sh

# Everything under results/ but the study, the full-scale run and the report, byte for byte.
results: results/study/states/random-deals.csv
	$(GAMESIZE) bounds
	$(GAMESIZE) tree-size --samples 1e9 --no-cache
	$(GAMESIZE) exact-mean
	$(GAMESIZE) compare --no-cache --deals 1000 --counted results/study/states/random-deals.csv
	$(GAMESIZE) deal --random 1000 --strain NT,S --out results --format csv >/dev/null
	$(GAMESIZE) graph hex:2 --symmetry --out results
	$(GAMESIZE) graph chomp:3x2 --symmetry --out results
	$(GAMESIZE) search connect4 --depth 9 --out results
	$(GAMESIZE) search bridge --deal "$(ENDING)" --strain C --out results
	$(GAMESIZE) poker size --out results

# The states of random deals, and what a solver sees: about 25 minutes of one core. Each of the two long
# runs resumes if it is interrupted; remove a folder to make it again.
study: results/study/effort/random-deals.csv results/study/states/random-deals.csv
	$(GAMESIZE) degree --samples 4e6 --out results/study
	$(GAMESIZE) deal --deal "$(DEAL)" --leader E --by-trick --by-rank --out results/study

results/study/effort/random-deals.csv:
	$(GAMESIZE) deal --random 200 --strain NT,S --exact-states --by-rank --solve --out $(@D) --format csv >/dev/null

results/study/states/random-deals.csv:
	$(GAMESIZE) deal --random 1000 --strain NT,S --exact-states --out $(@D) --format csv >/dev/null

# The paper's own sample size, and long runs of draughts. Each resumes if it is interrupted.
full-scale:
	$(GAMESIZE) tree-size --samples 4e11 --no-cache --out results/full-scale
	$(GAMESIZE) estimate english-draughts --depth 70 --samples 2e7 --guide-games 65536 --draws 16000 --out results/full-scale/english-draughts
	$(GAMESIZE) estimate international-draughts --depth 90 --samples 1e7 --guide-games 65536 --draws 60000 --out results/full-scale/international-draughts

# BINARY as `make test` builds it; `cargo build` would compile every crate a second time.
tested-binary:
	cargo test --workspace --locked --no-run --test cli

# Programs written against 0.1.0 still compile.
test-released:
	bash experiments/tests/released.sh

# Every table, picture and reference in an article; it needs texlive-latex-base and poppler-utils.
test-latex: tested-binary
	cargo test --workspace --locked --test latex
	bash experiments/tests/latex.sh $(BINARY) $(dir $(BINARY))

# `submit` on a private one-node Slurm; it needs root, slurm-wlm and munge.
test-slurm: tested-binary
	$(AS_ROOT) bash experiments/tests/slurm.sh $(BINARY)

# Installs the last commit outside the checkout, and runs the main job there.
test-install:
	bash experiments/tests/install.sh

.PHONY: test-python python-package bench-python atlas
ENVIRONMENT = $(abspath $(or $(CARGO_TARGET_DIR),target))/python

# Installs the last commit's Python package outside the checkout, and tests and lints it.
test-python: tested-binary
	bash crates/python/tests/install.sh $(BINARY)

python-package:
	python3 -m venv $(ENVIRONMENT)
	$(ENVIRONMENT)/bin/pip install --quiet "./crates/python[openspiel]" -r crates/python/requirements.txt

bench-python: python-package
	cargo build --locked -p experiments
	$(ENVIRONMENT)/bin/python crates/python/benches/speed.py $(BINARY)

# OpenSpiel's games, in results/atlas. It resumes; remove the environment's folder to start afresh.
atlas: python-package
	PYTHONPATH=crates/python $(ENVIRONMENT)/bin/python -m atlas results/atlas $(ENVIRONMENT)/atlas
