/** A plus stands for a space. Where one name begins another, the longer comes first. */
const list = (words: string) =>
  words
    .trim()
    .split(/\s+/)
    .map((word) => word.replaceAll("+", " "));

/** What stands beside these may be anything that a person can remember. */
const PASSWORD_NAMES = list(`
  password passwort passwd passwrd passord passphrase pass_phrase pass+phrase passcode pass pwd pw psk
  pin+code pincode identified+by securestring kennwort wachtwoord lösenord adgangskode salasana contraseña contrasena senha
  palavra-passe mot+de+passe mdp hasło haslo heslo jelszó parola parolă şifre sifre kata+sandi mật+khẩu
  пароль пароля паролем κωδικός 密码 密碼 口令 パスワード 暗証番号 비밀번호 비번 암호 รหัสผ่าน पासवर्ड סיסמה المرور رمز`);

/** What stands beside these was made by a machine. */
const KEY_NAMES = list(`
  secret token credential creds key auth bearer cookie login signing hmac salt jwt _pat
  schlüssel sleutel nyckel clave chave chiave clé jeton segredo klucz anahtar kunci khóa ключ токен секрет
  密钥 秘钥 密鑰 金鑰 令牌 凭证 憑證 トークン キー シークレット 토큰 시크릿 키는 키를 키: 키+ مفتاح מפתח`);

export const NAMES = [...PASSWORD_NAMES, ...KEY_NAMES];

/** A word such as "password" or "key", in a text. */
export interface Name {
  word: string;
  start: number;
  end: number;
  isPassword: boolean;
}

const PASSWORD_AT = new RegExp(PASSWORD_NAMES.join("|"), "iy");
const NAME_AT = new RegExp(NAMES.join("|"), "iy");

/** The names that start at any of these indexes, in order. */
export function namesAt(text: string, indexes: number[]): Name[] {
  const names: Name[] = [];
  let end = 0;
  for (const start of indexes) {
    NAME_AT.lastIndex = start;
    if (start < end || !NAME_AT.test(text)) continue;
    end = NAME_AT.lastIndex;
    PASSWORD_AT.lastIndex = start;
    names.push({ word: text.slice(start, end), start, end, isPassword: PASSWORD_AT.test(text) });
  }
  return names;
}

// The words that make up a name may be run together (`PGPASSWORD`, `apikey`), but these are other words.
const OTHER_WORD =
  /^(?:(?:by|BY|com|sur|tres|over|under|encom)(?:pass|PASS)|pass(?!w|phrase|code|ord)[a-z]+|(?:mon|tur|hot|don|hoc|whis|joc)key|key(?:board|word|frame|press|down|up|stroke|map|bind|note)|tokeni[sz]|author(?!i[sz]ation)|secretar)/;

/** Whether the name is only a part of some other word. */
export function isInOtherWord(text: string, { word: name, start }: Name): boolean {
  const before = /[A-Za-z]*$/.exec(text.slice(Math.max(0, start - 8), start))?.[0] ?? "";
  const after = /^[a-z]*/.exec(text.slice(start + name.length, start + name.length + 10))?.[0] ?? "";
  if (/^_pat$/i.test(name)) return /[a-z]/i.test(text.charAt(start + name.length));
  // Two or three letters occur by chance in any word, and in Base64.
  if (/^(?:pw|psk|mdp)$/i.test(name))
    return after !== "" || (before !== "" && !/^(?:root|db|admin|user|bind)$/i.test(before));
  return OTHER_WORD.test((name + after).toLowerCase()) || OTHER_WORD.test(before + name);
}
