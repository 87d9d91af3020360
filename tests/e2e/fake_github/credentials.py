"""The App's key, and the tokens issued to its installations."""

import base64
import hashlib
import json
import secrets
import subprocess
import time
from pathlib import Path

from .model import Grant, Refused
from .views import APP_ID

RSA_EXPONENT, RSA_BYTES = 65537, 256
SHA256_DIGEST_INFO = bytes.fromhex("3031300d060960864801650304020105000420")  # RFC 8017, section 9.2


def decoded(part: str) -> bytes:
    return base64.urlsafe_b64decode(part + "=" * (-len(part) % 4))


class Credentials:
    def __init__(self, key_file: Path) -> None:
        def openssl(*arguments: str | Path) -> str:
            return subprocess.run(["openssl", *arguments], capture_output=True, check=True, text=True).stdout

        openssl("genrsa", "-traditional", "-out", key_file, str(8 * RSA_BYTES))
        self.pem = key_file.read_text()
        self._modulus = int(openssl("rsa", "-in", key_file, "-noout", "-modulus").partition("=")[2], 16)
        self.valid: dict[str, Grant] = {}
        self.issued: dict[str, Grant] = {}

    def check_jwt(self, token: str) -> None:
        try:
            header, payload, signature = token.split(".")
            claims = json.loads(decoded(payload))
            recovered = pow(int.from_bytes(decoded(signature)), RSA_EXPONENT, self._modulus).to_bytes(
                RSA_BYTES
            )
            tail = b"\0" + SHA256_DIGEST_INFO + hashlib.sha256(f"{header}.{payload}".encode()).digest()
            signed = recovered == b"\0\1" + tail.rjust(RSA_BYTES - 2, b"\xff")
            if (
                not signed
                or json.loads(decoded(header))["alg"] != "RS256"
                or str(claims["iss"]) != str(APP_ID)
            ):
                raise ValueError
            if not claims["iat"] <= time.time() < claims["exp"] <= time.time() + 600:
                raise Refused(401, "The JSON web token's 'iat' or 'exp' is out of range")
        except (ValueError, KeyError):
            raise Refused(401, "A JSON web token could not be decoded") from None

    def issue(self, grant: Grant) -> str:
        token = f"ghs_{APP_ID}_{secrets.token_urlsafe(200)}.{secrets.token_urlsafe(180)}"
        self.valid[token] = self.issued[token] = grant
        return token

    def grant_of(self, token: str) -> Grant:
        grant = self.valid.get(token)
        if grant is None or grant.installation.removed:
            raise Refused(401, "Bad credentials")
        if grant.installation.suspended_at:
            raise Refused(403, "This installation has been suspended")
        return grant
