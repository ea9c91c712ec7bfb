// Which files hold an application's settings, by their paths.
import { baseName } from '../../model/paths.js';
import type { Place } from '../../text/credentials/named-secrets.js';

const TEMPLATE_ENDING = /\.(?:example|sample|template|tmpl|tpl|dist|default|local|bak|orig|in|j2|erb)$/i;

const SETTINGS =
  /\.(?:ya?ml|properties|json[c5]?|toml|ini|cfg|cnf|conf|config|xml|plist|env|xcconfig|pubxml|settings|service|hocon)$|^\.[\w.-]*rc$|^(?:docker|container)file\b|\.dockerfile$/i;

const SETTINGS_IN_CODE =
  /\.(?:tf|tfvars|hcl|gradle|gradle\.kts)$|(?:^|\/)(?:(?:[\w.-]*[._-])?(?:settings|config|conf|secrets)(?:[._-](?:local|dev|prod|production|inc))?|(?:settings|config)\/(?:\w+\/)?[\w.-]+)\.(?:py|php|rb|[cm]?[jt]s|exs|lua|groovy)$/i;

/** Here `password` names a label, and its value is the word in some language. */
const TRANSLATIONS =
  /(?:^|\/)(?:_?locales?|i18n|l10n|intl|langs?|languages|translations?|messages|values(?:-[\w+-]+)?(?=\/strings))\/|(?:^|\/)(?:\w*messages|strings|labels|translations?|\w*bundle)(?:[._-][\w-]+)?\.\w+$|(?:^|[/._])(?:en|de|fr|es|it|pt|nl|sv|da|nb|fi|pl|cs|tr|ru|uk|ja|ko|zh|ar)(?:[_-][A-Z]{2,4})?\.\w+$/i;

export function placeOfSecrets(path: string): Place {
  const plain = path.replace(TEMPLATE_ENDING, '');
  const isSettings = SETTINGS.test(baseName(plain));
  if (!(isSettings || SETTINGS_IN_CODE.test(plain)) || TRANSLATIONS.test(plain)) return 'anywhere';
  return isSettings ? 'settings' : 'settings in code';
}
