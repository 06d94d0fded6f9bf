import { expect, test } from "vitest";
import { maskPrivate } from "../../src/text/mask-private.ts";

test.each([
  ["mail ana.b+x@shop.example.", "mail [email]."],
  ["ring +44 20 7946 0958 or (202) 555-0143", "ring [phone] or [phone]"],
  ["030 1234 5678, 06.12.34.56.78, 手机13812345678", "[phone], [phone], 手机[phone]"],
  ["my phone is 2025550143", "my phone is [phone]"],
  ["my number is 2025550143", "my number is [phone]"],
  ["mail ana.bell@shop…, ring +44 20 79… or ssh 203.0.11…", "mail [cut]…, ring [cut]… or ssh [cut]…"],
  ["ship to 12 Old Mill Road, Springfield, IL 62704 today", "ship to [address] today"],
  ["an Lindenstraße 4, 10115 Berlin", "an [address]"],
  ["au 8 rue des Lilas, 75011 Paris", "au [address]"],
  ["see /home/ana/x, file:///Users/ana/y and C:\\Users\\Ana Bell\\z", "see ~/x, file://~/y and ~\\z"],
  ["projects/-home-ana-shop/a.jsonl", "projects/-home-[user]-shop/a.jsonl"],
  ["assume arn:aws:iam::210987654321:role/ci in 210987654321", "assume [id] in [id]"],
  ["stop i-0a1b2c3d4e5f60718 and empty s3://acme-books/x", "stop [id] and empty s3://[id]/x"],
  [
    "/subscriptions/0b1f6471-1bf0-4dda-aec3-111122223333/resourceGroups/acme",
    "/subscriptions/[id]/resourceGroups/[id]",
  ],
  ["gcloud run deploy --project acme-prod", "gcloud run deploy --project [id]"],
  ["psql -h books.c9ak.eu-west-1.rds.amazonaws.com", "psql -h [id].amazonaws.com"],
  ["ssh 203.0.113.9 or 2001:db8::7", "ssh [ip] or [ip]"],
  ["card 4111 1111 1111 1111, DE89 3704 0044 0532 0130 00", "card [number], [number]"],
  [
    "C:/Users/Ana Bell/z, /mnt/disk/home/ana/x, %2Fhome%2Fana%2Fx",
    "~/z, /mnt/disk/home/[user]/x, %2Fhome%2F[user]%2Fx",
  ],
  ["ana@anas-laptop:~/shop$ ls", "[user]:~/shop$ ls"],
  ["?to=ana%40shop.example or 8 (916) 123-45-67", "?to=[email] or [phone]"],
  ["tgw-attach-0a1b2c3d4e5f60718 eu-west-1_Ab12Cd34E --hosted-zone-id Z0483ABCDEFG", "[id] [id] --hosted-zone-id [id]"],
  ["DB_PASSWORD=plum4Tree", "DB_PASSWORD=[redacted]"],
])("%s is masked, once", (text, masked) => {
  expect(maskPrivate(text)).toBe(masked);
  expect(maskPrivate(masked)).toBe(masked);
});

test.each([
  "Use pnpm@9.1.0, and clone git@example.com:acme/shop.git",
  "Serve logo@2x.png on 127.0.0.1:3000",
  "On 2026-03-01 14:30:00 it took 1200 ms, at commit 4f2c9a1e",
  "Edit src/home/page.tsx and std::vec",
])("%s stays", (text) => expect(maskPrivate(text)).toBe(text));
