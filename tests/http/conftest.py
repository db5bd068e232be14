"""Makes the certificates that these tests use, with the openssl command, and names their folder in CERTIFICATES."""

import os
import subprocess

import pytest

AUTHORITY = """
[ca]
default_ca = own
[own]
database = index.txt
new_certs_dir = .
rand_serial = yes
default_md = sha256
default_crl_days = 2
unique_subject = no
copy_extensions = copy
policy = any
[any]
organizationName = optional
commonName = supplied
[req]
distinguished_name = any
"""
HERE = "subjectAltName=DNS:localhost,IP:127.0.0.1"
IS_AUTHORITY = "basicConstraints=critical,CA:TRUE"
VALID = ("20200101000000Z", "21200101000000Z")

# Name, issuer, extension, dates.
CERTIFICATES = [
    ("root", "root", IS_AUTHORITY, VALID),
    ("other-root", "other-root", IS_AUTHORITY, VALID),
    ("intermediate", "root", IS_AUTHORITY, VALID),
    ("server", "root", HERE, VALID),
    ("rsa", "root", HERE, VALID),
    ("chained", "intermediate", HERE, VALID),
    ("expired", "root", HERE, ("20200101000000Z", "20210101000000Z")),
    ("future", "root", HERE, ("21100101000000Z", "21200101000000Z")),
    ("revoked", "root", HERE, VALID),
    ("self-signed", "self-signed", HERE, VALID),
    ("stranger", "other-root", HERE, VALID),
    ("forged", "server", HERE, VALID),
    ("elsewhere", "root", "subjectAltName=DNS:elsewhere.test,DNS:*.wild.test", VALID),
    # One name, which reads "a.test, DNS:localhost".
    ("comma", "root", "subjectAltName=DER:30178215" + b"a.test, DNS:localhost".hex(), VALID),
    ("client", "root", "extendedKeyUsage=clientAuth", VALID),
]


@pytest.fixture(scope="session", autouse=True)
def certificates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    (folder / "authority.cnf").write_text(AUTHORITY)
    (folder / "index.txt").touch()

    def openssl(command):
        subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)

    def authority(name, command):
        signer = f"-cert {name}.crt" if (folder / f"{name}.crt").exists() else "-selfsign"
        openssl(f"ca -config authority.cnf -batch -notext -keyfile {name}.key {signer} {command}")

    for name, issuer, extension, (start, end) in CERTIFICATES:
        key = "rsa:2048" if name == "rsa" else "ec -pkeyopt ec_paramgen_curve:P-256"
        subject = f"-subj /O=Tests/CN={name} -addext {extension}"
        openssl(f"req -config authority.cnf -new -newkey {key} -nodes -keyout {name}.key {subject} -out request.pem")
        authority(issuer, f"-in request.pem -startdate {start} -enddate {end} -out {name}.crt")
    authority("root", "-revoke revoked.crt")
    authority("root", "-gencrl -out root.crl")
    openssl("pkey -in server.key -aes128 -passout pass:secret -out locked.key")
    openssl("pkcs12 -export -in chained.crt -inkey chained.key -certfile intermediate.crt"
            " -passout pass:secret -out all.pfx")
    os.environ["CERTIFICATES"] = str(folder)
    return folder
