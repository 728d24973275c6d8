// Package secret knows the files that hold credentials by their names, and private keys by their armour.
//
// Blind spot: a password or a token in a file with an ordinary name is not recognised.
package secret

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
)

// kinds are patterns, in lower case, for the end of a path; "./" is the root. Only one with no star applies to code.
var kinds = strings.Fields(`
	.env .env.* .env-* .env_* *.env .env.js .env.php .env.local.php .envrc .envrc.local .envrc.private .flaskenv .dev.vars .dev.vars.* .secrets .secrets.* *.secret *.secrets *.token

	*.key *.pem *.cert *.crt *.p8 *.pk8 *.p12 *.pfx *.pkcs8 *.pkcs12 *.ppk *.jks *.jceks *.bks *.keystore *.keytab *.snk *.ovpn *.jwk
	*.kdb *.kdbx *.keychain *.keychain-db secring.* id_rsa* id_dsa* id_ecdsa* id_ed25519* *_rsa *_dsa *_ecdsa *_ed25519
	ssh_host_*_key age/keys.txt *age-key.txt *.agekey wallet.dat

	.netrc _netrc .authinfo .git-credentials .gitcookies .npmrc .yarnrc.yml .pypirc ./auth.json .composer/auth.json .m2/settings.xml .m2/settings-security.xml
	.gradle/gradle.properties key.properties keystore.properties signing.properties .bundle/config nuget.config pip.conf pip.ini gh/hosts.yml .sentryclirc
	.pgpass pgpass.conf .pg_service.conf .my.cnf .mylogin.cnf .dbeaver-data-sources.xml .htpasswd htpasswd .htdigest etc/shadow
	.ftpconfig .remote-sync.json sftp.json sftp-config.json sitemanager.xml recentservers.xml .msmtprc .fetchmailrc .smbcredentials
	.bash_history .zsh_history .sh_history .python_history .node_repl_history .irb_history .mysql_history .psql_history .rediscli_history

	*.tfvars *.tfvars.json *.tfstate *.tfstate.* *.tfplan .terraformrc terraform.rc *.pkrvars.hcl
	.vault-token .vault_pass* .vault-pass* vault_pass* vault-pass*
	kubeconfig kubeconfig.y*ml kubeconfig.json *.kubeconfig *-kubeconfig *-kubeconfig.y*ml .kube/config* kubernetes/admin.conf .docker/config.json .dockercfg .dockerconfigjson
	.s3cfg .boto .passwd-s3fs rclone.conf .databrickscfg *accesskeys.csv *.publishsettings *.pubxml.user local.settings.json
	accesstokens.json msal_token_cache.* *service-account*.json *service_account*.json *serviceaccount*.json *-adminsdk-*.json
	client_secret*.json ./token.json

	credentials* .credentials* *credentials.json *credentials.csv secret.y*ml secrets.y*ml *.secrets.* secrets.*.y*ml
	secret.json secrets.json secrets.toml secrets.ini secrets.properties secrets.txt wp-config.php
`)

var (
	// backup matches what editors and people put around the name of a copy.
	backup = regexp.MustCompile(`^#|([.\-_](bak|backup|bkp|old|orig|save|copy|tmp|sw[op]|\d+)|[~#]| copy( \d+)?| \(\d+\))+$`)
	// harmless matches the names of documentation, as .env.example is, and of public keys.
	harmless = regexp.MustCompile(`[.\-_](example|sample|template|dist|schema)(\.(json|ya?ml|toml|ini|env|txt|xml|properties|tfvars|sh))?$|^(example|sample|template)\.env$|^\.env\.(example|sample)\.|\.pub$|^readme`)
	// shell matches scripts, which are a common way to store keys.
	shell = regexp.MustCompile(`\.(sh|bash|zsh|ps1)$`)
)

// File reports whether a file's name, with the folders above it, is that of a well-known kind of secret, or of a copy of one.
func File(file string) bool {
	dir, name := path.Split(strings.ToLower(file))
	if isKind(dir, name) {
		return true
	}
	if domain.IsCode(name) { // the name of a copy ends otherwise
		return false
	}
	original := backup.ReplaceAllString(name, "")
	return original != name && (isKind(dir, original) || isKind(dir, strings.TrimPrefix(original, ".")))
}

func isKind(dir, name string) bool {
	parent := path.Base(dir)
	matches := func(k kind) bool { return strings.Contains(name, k.stem) && k.matches(parent, name) }
	return slices.ContainsFunc(index[""], matches) || slices.ContainsFunc(index[path.Ext(name)], matches)
}

// kind is one of kinds, taken apart.
type kind struct {
	folder, name string
	stem         string // the first part of name without a star, which is quick to look for
}

// index has the kinds by the extension that they ask for, since every file of a tree is tested.
var index = func() map[string][]kind {
	byExtension := map[string][]kind{}
	for _, pattern := range kinds {
		folder, name := path.Split(pattern)
		extension := path.Ext(name)
		if strings.Contains(extension, "*") {
			extension = ""
		}
		stem, _, _ := strings.Cut(strings.TrimPrefix(name, "*"), "*")
		byExtension[extension] = append(byExtension[extension], kind{strings.TrimSuffix(folder, "/"), name, stem})
	}
	return byExtension
}()

func (k kind) matches(parent, name string) bool {
	if matched, _ := path.Match(k.name, name); !matched || k.folder != "" && k.folder != parent { // the patterns are well formed
		return false
	}
	chart := parent == "templates" && (path.Ext(name) == ".yaml" || path.Ext(name) == ".yml") // Helm's templates hold no values
	return k.name == name && domain.IsCode(name) || !chart && Data(name)
}

// Folder reports whether a folder's name says that the data in it is secret.
func Folder(name string) bool {
	name = strings.ToLower(name)
	return slices.Contains([]string{"secrets", ".secrets", "private", ".ssh", ".gnupg"}, name) || strings.HasPrefix(name, "credentials")
}

// Data reports whether a file in such a folder is left out. Code and examples are not.
func Data(name string) bool {
	name = strings.ToLower(name)
	return (!domain.IsCode(name) || shell.MatchString(name)) && !harmless.MatchString(name)
}

// Path reports whether a file is a secret by its own name or by that of a folder above it.
func Path(file string) bool {
	dir, name := path.Split(file)
	return File(file) || slices.ContainsFunc(strings.Split(dir, "/"), Folder) && Data(name)
}
