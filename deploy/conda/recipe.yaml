# Wraps the program that `./dev package` has built. That appends the exact builds that it was linked with.
package:
  name: docent
  version: ${{ env.get("DOCENT_VERSION") }}

about:
  summary: Reviews Python pull requests, and runs contribution campaigns
  license: Apache-2.0

build:
  script:
    env:
      STAGED: ${{ env.get("DOCENT_STAGED") }}
    content:
      - mkdir -p "$PREFIX/bin" "$PREFIX/lib" "$PREFIX/share"
      - cp "$STAGED/bin/docent" "$PREFIX/bin/"
      - cp -R "$STAGED/share/docent" "$PREFIX/share/"
      - cp -R "$STAGED/lib/docent/tools/lib/pyright" "$PREFIX/lib/"
      - patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$PREFIX/bin/docent"
  dynamic_linking:
    binary_relocation: false

requirements:
  run:
    - __glibc >=2.28
