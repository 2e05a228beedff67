# The made-up market. It is checked in weeks 0 to 3, and week 3 is today.
#
# A vendor's pages are in pages/<domain>/. The file vs/bolt.html is served at /vs/bolt from week 0, and
# vs/bolt.week2.html takes its place, or first appears, in week 2.

# Shameless from the start, and adds a second roundup. Today's new page has flags for an editor to check.
- listing: {domain: blazedesk.example, company: Blazedesk, category: Help desk}
  tagline: The last help desk you will ever need
  layout: landing

# Fair throughout.
- listing: {domain: kindreply.example, company: Kindreply, category: Help desk}
  tagline: A shared inbox for small teams
  layout: plain

# Rewrites its pages and becomes a fair player.
- listing: {domain: helpmere.example, company: Helpmere, category: Help desk}
  tagline: Answers before tickets
  layout: blog

# Refuses the crawler.
- listing: {domain: deskwarden.example, company: Deskwarden, category: Help desk}
  tagline: Service management for regulated industries
  layout: landing
  status_by_week: {0: 403, 1: 403, 2: 403, 3: 403}

# Starts as a fair player and gets worse.
- listing: {domain: slotheron.example, company: Slotheron, category: Scheduling}
  tagline: Every lead, on the right calendar
  layout: landing

# Takes down its worst page, and is out of order today.
- listing: {domain: bookfinch.example, company: Bookfinch, category: Scheduling}
  tagline: Bookings and payments for salons
  layout: blog
  removed_in_week: {/blog/calendrift-alternative: 2}
  status_by_week: {3: 503}

# Its comparisons are empty without JavaScript.
- listing: {domain: calendrift.example, company: Calendrift, category: Scheduling}
  tagline: Find a time, for free
  layout: plain
  scripted_folders: [/compare/]

# Has too few pages to rank.
- listing: {domain: tickmeadow.example, company: Tickmeadow, category: Scheduling}
  tagline: Timetables for people who teach
  layout: plain

# One-sided but specific. One answer is corrected in site/corrections.yml, which outlasts today's date stamp.
- listing: {domain: billowby.example, company: Billowby, category: Invoicing}
  tagline: Send it, get paid
  layout: landing

# Fair where it can be read, but two comparisons are only pictures. Comes back from a week out of order.
- listing: {domain: ledgerlark.example, company: Ledgerlark, category: Invoicing}
  tagline: Accounts that your accountant will like
  layout: blog
  status_by_week: {1: 500}

# All insults and no facts.
- listing: {domain: invoicorn.example, company: Invoicorn, category: Invoicing}
  tagline: Billing, but magical
  layout: landing

# Compares itself with nobody.
- listing: {domain: quietquill.example, company: Quietquill, category: Invoicing}
  tagline: Invoices on your own computer
  layout: plain
