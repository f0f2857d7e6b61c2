# make install|uninstall [PREFIX=/usr/local] [DESTDIR=], make deb, make dist, make docs
PREFIX ?= /usr/local
# The program that prints the manual page, completion and schemas; name a native one when cross-compiling.
GENERATOR ?= $(PROGRAM)
VERSION := $(shell sed -n 's/.*DCBENCH_VERSION "\(.*\)"/\1/p' src/base/version.h)

# KIND:PATH, for `dcbench generate KIND`.
GENERATED := man:share/man/man1/dcbench.1 bash:share/bash-completion/completions/dcbench \
	zsh:share/zsh/site-functions/_dcbench fish:share/fish/vendor_completions.d/dcbench.fish \
	scene-schema:share/dcbench/scene.schema.json result-schema:share/dcbench/result.schema.json
# SOURCE:PATH
COPIED := $(foreach file,LICENSE $(wildcard README.md CHANGELOG.md docs/*.* results/README.md),$(file):share/doc/dcbench/$(file)) \
	$(foreach file,$(filter scenes/%,$(EMBEDDED)),$(file):share/dcbench/$(file))

.PHONY: install uninstall deb dist docs

install: $(PROGRAM) $(GENERATOR)
	install -D -m 755 $< "$(DESTDIR)$(PREFIX)/bin/dcbench$(EXE)"
	@set -e; for pair in $(GENERATED); do \
		$(GENERATOR) generate $${pair%%:*} | install -D -m 644 /dev/stdin "$(DESTDIR)$(PREFIX)/$${pair#*:}"; \
		test -s "$(DESTDIR)$(PREFIX)/$${pair#*:}"; done
	@set -e; for pair in $(COPIED); do install -D -m 644 $${pair%%:*} "$(DESTDIR)$(PREFIX)/$${pair#*:}"; done

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/dcbench$(EXE)"
	@for pair in $(GENERATED) $(COPIED); do rm -f "$(DESTDIR)$(PREFIX)/$${pair#*:}"; done
	@for folder in share/dcbench share/doc/dcbench; do \
		[ ! -d "$(DESTDIR)$(PREFIX)/$$folder" ] || find "$(DESTDIR)$(PREFIX)/$$folder" -type d -empty -delete; done

deb: $(BUILD)/dcbench
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/debian/dcbench PREFIX=/usr
	packaging/deb $(BUILD)/deb $(VERSION) $(BUILD)

# It finds the libraries that the tarball brings.
$(BUILD)/dcbench-relocatable: $(MAIN) $(LIBRARY)
	$(LINK) -s -o $@ $^ $(LIBS) -Wl,--enable-new-dtags,-rpath,'$$ORIGIN/../lib'

DIST = dcbench-$(VERSION)-linux-$(shell uname -m)
dist: $(BUILD)/dcbench-relocatable $(BUILD)/dcbench
	rm -rf $(BUILD)/$(DIST)
	$(MAKE) install DESTDIR=$(BUILD)/$(DIST) PREFIX=
	install -m 755 $< $(BUILD)/$(DIST)/bin/dcbench
	install -D -m 644 "$$(ldd $(BUILD)/dcbench | awk '/libcjson/ {print $$3}')" $(BUILD)/$(DIST)/lib/libcjson.so.1
	$(if $(MESHOPTIMIZER),install -m 644 "$$($(CC) -print-file-name=$(MESHOPTIMIZER))" $(BUILD)/$(DIST)/lib)
	packaging/notices >$(BUILD)/$(DIST)/share/doc/dcbench/NOTICES
	tar -C $(BUILD) --owner=0 --group=0 --sort=name -czf $(BUILD)/$(DIST).tar.gz $(DIST)

docs: $(GENERATOR)
	$(GENERATOR) generate options >docs/options.md
