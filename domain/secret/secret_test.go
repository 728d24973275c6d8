package secret

import (
	"encoding/base64"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNames(t *testing.T) {
	for _, name := range strings.Fields(`.env web/.env.local deploy/Prod.ENV .envrc .npmrc .pypirc _netrc .git-credentials id_rsa .ssh/id_ed25519_work
		.ssh/github a.tfvars a.auto.tfvars.json a.tfstate a.tfstate.backup auth.json .env.php kubeconfig .kube/config .kube/config.yaml .age-key.txt .docker/config.json .aws/credentials
		gcp-service-account.json client_secret_1.json config/secrets.yml k8s/secret.yaml wp-config.php AuthKey_1.p8 a.ppk .pgpass credentials.sh NuGet.Config pip.conf
		server.key.bak .npmrc.old prod.env~ #.envrc# .id_rsa.swp a.pem.orig.2 wp-config.php.bak .netrc-backup
		secrets/db.txt private/keys.sh credentials-store/prod.json .secrets/token private/notes.md`) {
		assert.True(t, Path(name), name)
	}
	for _, name := range strings.Fields(`.env.example .env.sample .env.example.complete .env.local.template .env.dist example.env a.tfvars.example secrets.example.yaml
		id_rsa.pub config config.json docker/config.json env.go credentials.go locales/en/auth.json id_rsa_test.go app.secrets.ts .envrc.md main.go.bak
		chart/templates/secret.yaml private/go.mod private/a.component.html db/private/schema.sql secrets/main.tf secrets/README.md
		credentials/package.json credentials/tsconfig.build.json private/pom.xml private/BUILD.bazel secrets/db.yaml.j2 ssh/notes.txt`) {
		assert.False(t, Path(name), name)
	}
}

func TestBlankLine(t *testing.T) {
	row, hash := strings.Repeat("Ab3+", 16), strings.Repeat("ab12", 16)
	assert.Equal(t, `  "`+strings.Repeat("x", 64)+`\n" +`, string(BlankLine([]byte(`  "`+row+`\n" +`))))
	assert.Equal(t, hash, string(BlankLine([]byte(hash))))
}

// In a sample, « and » enclose what is to be blanked.
func TestBlankKeys(t *testing.T) {
	const begin, end = "-----BEGIN RSA PRIVATE KEY-----", "-----END RSA PRIVATE KEY-----"
	fill := strings.NewReplacer("BEGIN!", begin, "END!", end, "ROW", "«"+strings.Repeat("Ab3+/z9Q", 8)+"»", "TAIL", "«k2w=»")
	enclosed := regexp.MustCompile(`«[^»]*»`)
	for form, sample := range map[string]string{
		"PEM":           "a\nBEGIN!\nROW\nROW\nTAIL\nEND!\nafter\n",
		"CRLF":          "BEGIN!\r\nProc-Type: 4,ENCRYPTED\r\n\r\nROW\r\nTAIL\r\nEND!",
		"OpenSSH":       "-----BEGIN OPENSSH PRIVATE KEY-----\n«made_up»\n-----END OPENSSH PRIVATE KEY-----",
		"PGP":           "-----BEGIN PGP PRIVATE KEY BLOCK-----\nComment: Ann's key\n\nROW\nTAIL\n«=ab1c»\n-----END PGP PRIVATE KEY BLOCK-----",
		"SSH2":          "---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----\nROW\nTAIL\n---- END SSH2 ENCRYPTED PRIVATE KEY ----",
		"PuTTY":         "Public-Lines: 1\nAAAAB3\nPrivate-Lines: 2\nROW\nTAIL\nPrivate-MAC: 12",
		"JSON":          `{"key": "BEGIN!\nROW\nTAIL\nEND!\n", "id": "public"}`,
		"nested JSON":   `"{\"key\": \"BEGIN!\\nROW«\/a\u002Bb»\\nTAIL\\nEND!\"}"`,
		"YAML":          "key: |\n  BEGIN!\n  ROW\n  TAIL\n  END!\nnext: value",
		"one line":      "KEY=BEGIN! ROW ROW TAIL END!",
		"concatenated":  "k := \"BEGIN!\\n\" +\n\t\"ROW\\n\" +\n\t\"TAIL\\n\"+suffix+\"END!\"",
		"appended":      "b.append(\"BEGIN!\");\nb.append(\"ROW\");\nb.append(\"TAIL\");\nb.append(\"END!\");",
		"a list":        "['BEGIN!', '«made_up»', 'END!']",
		"continued":     "\"BEGIN!\\n\\\nROW\\n\\\nTAIL\\n\\\nEND!\"",
		"a comment":     "// BEGIN!\n//ROW\n// TAIL\n// END!",
		"cut short":     "k = '''BEGIN!\nROW\nTAIL'''\nname = 'visible'\n",
		"wrapped":       "tls.key: «" + base64.StdEncoding.EncodeToString([]byte(begin+"\nAb3z9QAb3z9Q\n"+end)) + "»\nnext: 1",
		"age":           "AGE-SECRET-KEY-1«" + strings.Repeat("Q7", 29) + "» # mine",
		"JSON Web Key":  `{"kty": "EC", "x": "` + strings.Repeat("Ab3-", 9) + `", "d": "«` + strings.Repeat("z9_Q", 9) + `»"}`,
		"a certificate": "-----BEGIN CERTIFICATE-----\n" + strings.Repeat("Ab3z", 16) + "\n-----END CERTIFICATE-----",
		"a reader":      "s.replace(\"BEGIN!\", \"\")\n.replaceAll(pattern, \"nothing\")\n.replace(\"END!\", \"\")",
		"a writer":      "\"BEGIN!\\n\"+encoded+\"\\nEND!\"; `BEGIN!\n${encoded}\nEND!`",
		"prose":         "// It starts with BEGIN! as a rule.\nfunc f() {\n\treturn\n}\n// END!",
	} {
		sample = fill.Replace(sample)
		text := []byte(strings.NewReplacer("«", "", "»", "").Replace(sample))
		want := enclosed.ReplaceAllStringFunc(sample, func(s string) string { return strings.Repeat("x", len(s)-len("«»")) })
		before := string(text)
		assert.Equal(t, want, string(BlankKeys(text)), form)
		assert.Equal(t, before, string(text), form)
	}
}
