"""node:tls and node:https. Each script in tls/ prints what it prints on Node 26, unless its first comment says not."""

import os
from pathlib import Path

import pytest

SCRIPTS = sorted((Path(__file__).parent / "tls").glob("*.mjs"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_script(check_case, script):
    check_case(script)


ASK = """
import tls from "node:tls";
import { identity, meet } from "%s/tls/support/peers.mjs";
const ask = async (options) => console.log((await meet(identity("server"), { ca: undefined, ...options })).client);
""" % Path(__file__).parent
UNTRUSTED = "UNABLE_TO_VERIFY_LEAF_SIGNATURE"


@pytest.fixture
def ask(tickloop, tmp_path):
    """Runs a script in which ask() prints what a client that has no `ca` hears from a server under root.crt."""

    def run(source, **variables):
        (tmp_path / "ask.mjs").write_text(ASK + source)
        result = tickloop(tmp_path / "ask.mjs", env={**os.environ, **{k: str(v) for k, v in variables.items()}})
        assert result.returncode == 0, result.stderr
        return result.stdout.split(), result.stderr

    return run


def test_the_system_store_is_trusted(ask, certificates):
    source = 'await ask(); console.log(tls.rootCertificates.length, tls.getCACertificates("extra").length)'
    assert ask(source, SSL_CERT_FILE=certificates / "root.crt", NODE_EXTRA_CA_CERTS="")[0] == ["hello", "1", "0"]


def test_extra_authorities_count_unless_ca_is_given(ask, certificates):
    source = 'await ask(); await ask({ ca: identity("other-root").cert }); console.log(tls.getCACertificates().length)'
    variables = {"NODE_EXTRA_CA_CERTS": certificates / "root.crt", "SSL_CERT_FILE": certificates / "other-root.crt"}
    assert ask(source, **variables) == (["hello", UNTRUSTED, "2"], "")


def test_a_missing_file_of_extra_authorities_is_one_warning(ask, tmp_path):
    heard, warnings = ask("await ask(); tls.getCACertificates('extra')", NODE_EXTRA_CA_CERTS=tmp_path / "missing.pem")
    assert heard == [UNTRUSTED]
    assert warnings.count(f"Warning: Ignoring extra certs from `{tmp_path}/missing.pem`, load failed") == 1


def test_a_script_cannot_name_a_file_to_trust(ask):
    source = """
        for (const name of ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE"]) {
          process.env[name] = `${process.env.CERTIFICATES}/root.crt`;
        }
        await ask();
    """
    assert ask(source)[0] == [UNTRUSTED]


def test_adding_an_authority_to_one_context_leaves_the_others(ask):
    source = """
        const secureContext = tls.createSecureContext();
        await ask({ secureContext });
        secureContext.context.addCACert(identity("root").cert);
        await ask({ secureContext });
        await ask();
        tls.setDefaultCACertificates([identity("root").cert]);
        await ask();
    """
    assert ask(source)[0] == [UNTRUSTED, "hello", UNTRUSTED, "hello"]


def test_turning_the_checks_off_by_the_environment_warns(ask):
    heard, warnings = ask("await ask(); await ask({ rejectUnauthorized: true })", NODE_TLS_REJECT_UNAUTHORIZED=0)
    assert heard == ["hello", UNTRUSTED]
    assert "insecure by disabling certificate verification" in warnings
