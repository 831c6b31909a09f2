#!/bin/sh
# Put veraPDF, which judges our tagged PDFs, into .venv. Debian has no package of it.
set -eu

[ ! -x .venv/bin/verapdf ] || exit 0
if ! command -v micromamba >/dev/null; then
  command -v verapdf >/dev/null ||
    echo "The tests that need veraPDF will be skipped. For them, install it or micromamba."
  exit 0
fi

echo "About to install veraPDF and its Java from conda-forge, into .venv/verapdf"
rm -rf .venv/verapdf
micromamba create --yes --quiet --prefix "$PWD/.venv/verapdf" --channel conda-forge verapdf
cat >.venv/bin/verapdf <<'SCRIPT'
#!/bin/sh
programs=$(dirname "$0")/../verapdf/bin
unset JAVA_HOME
PATH=$programs:$PATH exec "$programs/verapdf" "$@"
SCRIPT
chmod +x .venv/bin/verapdf
