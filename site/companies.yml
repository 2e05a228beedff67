# The companies that `biasindex update` checks. Only `domain` is required.
#
# - domain: acme.example
#   company: Acme
#   category: CRM
#   product_names: [Acme, Acme Inbox]
#   hosts: [www.acme.example, blog.acme.example]
#   aliases: [getacme.example]
#   sitemaps: [https://www.acme.example/compare-sitemap.xml]
#   extra_urls: [https://www.acme.example/switch]
#   exclude: [/made-with-acme/]
#   include: [/templates/]
- domain: airtable.com
  company: Airtable
  category: Project management
  product_names:
  - Airtable
  hosts:
  - www.airtable.com
  exclude:
  - /universe/
- domain: asana.com
  company: Asana
  category: Project management
  product_names:
  - Asana
  hosts:
  - asana.com
- domain: beautiful.ai
  company: Beautiful.ai
  category: Presentations
  product_names:
  - Beautiful.ai
  hosts:
  - www.beautiful.ai
- domain: canva.com
  company: Canva
  category: Presentations
  product_names:
  - Canva
  hosts:
  - www.canva.com
- domain: clickup.com
  company: ClickUp
  category: Project management
  product_names:
  - ClickUp
  hosts:
  - clickup.com
- domain: coda.io
  company: Coda
  category: Docs, wikis & knowledge
  product_names:
  - Coda
  hosts:
  - coda.io
  exclude:
  - /@*
- domain: conceptboard.com
  company: Conceptboard
  category: Diagramming & whiteboards
  product_names:
  - Conceptboard
  hosts:
  - conceptboard.com
- domain: consensus.app
  company: Consensus
  category: AI research
  product_names:
  - Consensus
  hosts:
  - consensus.app
  exclude:
  - /questions/
- domain: craft.do
  company: Craft
  category: Notes
  product_names:
  - Craft
  hosts:
  - www.craft.do
- domain: creately.com
  company: Creately
  category: Diagramming & whiteboards
  product_names:
  - Creately
  hosts:
  - creately.com
- domain: drawio.com
  company: draw.io
  category: Diagramming & whiteboards
  product_names:
  - draw.io
  - diagrams.net
  hosts:
  - www.drawio.com
  aliases:
  - draw.io
  - diagrams.net
- domain: excalidraw.com
  company: Excalidraw
  category: Diagramming & whiteboards
  product_names:
  - Excalidraw
  - Excalidraw+
  hosts:
  - excalidraw.com
  - plus.excalidraw.com
- domain: figma.com
  company: Figma
  category: Design & prototyping
  product_names:
  - Figma
  - FigJam
  - Figma Slides
  hosts:
  - www.figma.com
  - help.figma.com
  exclude:
  - /community/
- domain: framer.com
  company: Framer
  category: Website builders
  product_names:
  - Framer
  hosts:
  - www.framer.com
  exclude:
  - /marketplace/
- domain: getguru.com
  company: Guru
  category: Docs, wikis & knowledge
  product_names:
  - Guru
  hosts:
  - www.getguru.com
- domain: hive.com
  company: Hive
  category: Project management
  product_names:
  - Hive
  hosts:
  - hive.com
- domain: linear.app
  company: Linear
  category: Project management
  product_names:
  - Linear
  hosts:
  - linear.app
- domain: loom.com
  company: Loom
  category: Video
  product_names:
  - Loom
  hosts:
  - www.loom.com
- domain: lucid.co
  company: Lucid
  category: Diagramming & whiteboards
  product_names:
  - Lucid
  - Lucidchart
  - Lucidspark
  hosts:
  - lucid.co
  aliases:
  - lucidchart.com
- domain: mindmeister.com
  company: MindMeister
  category: Mind mapping
  product_names:
  - MindMeister
  - MeisterTask
  hosts:
  - www.mindmeister.com
- domain: mindomo.com
  company: Mindomo
  category: Mind mapping
  product_names:
  - Mindomo
  hosts:
  - www.mindomo.com
- domain: miro.com
  company: Miro
  category: Diagramming & whiteboards
  product_names:
  - Miro
  hosts:
  - miro.com
  exclude:
  - /miroverse/
- domain: monday.com
  company: monday.com
  category: Project management
  product_names:
  - monday.com
  - monday
  hosts:
  - monday.com
- domain: mural.co
  company: Mural
  category: Diagramming & whiteboards
  product_names:
  - Mural
  hosts:
  - www.mural.co
- domain: niftypm.com
  company: Nifty
  category: Project management
  product_names:
  - Nifty
  hosts:
  - niftypm.com
- domain: notion.com
  company: Notion
  category: Docs, wikis & knowledge
  product_names:
  - Notion
  hosts:
  - www.notion.com
  aliases:
  - notion.so
- domain: nuclino.com
  company: Nuclino
  category: Docs, wikis & knowledge
  product_names:
  - Nuclino
  hosts:
  - www.nuclino.com
- domain: penpot.app
  company: Penpot
  category: Design & prototyping
  product_names:
  - Penpot
  hosts:
  - penpot.app
- domain: pitch.com
  company: Pitch
  category: Presentations
  product_names:
  - Pitch
  hosts:
  - pitch.com
- domain: plane.so
  company: Plane
  category: Project management
  product_names:
  - Plane
  hosts:
  - plane.so
- domain: ponder.ing
  company: Ponder
  category: AI research
  product_names:
  - Ponder
  hosts:
  - ponder.ing
- domain: prezi.com
  company: Prezi
  category: Presentations
  product_names:
  - Prezi
  hosts:
  - prezi.com
  exclude:
  - /p/
- domain: proofhub.com
  company: ProofHub
  category: Project management
  product_names:
  - ProofHub
  hosts:
  - www.proofhub.com
- domain: shortcut.com
  company: Shortcut
  category: Project management
  product_names:
  - Shortcut
  hosts:
  - www.shortcut.com
- domain: smartdraw.com
  company: SmartDraw
  category: Diagramming & whiteboards
  product_names:
  - SmartDraw
  hosts:
  - www.smartdraw.com
  exclude:
  - /comparisons/examples/
- domain: smartsheet.com
  company: Smartsheet
  category: Project management
  product_names:
  - Smartsheet
  hosts:
  - www.smartsheet.com
- domain: stormboard.com
  company: Stormboard
  category: Diagramming & whiteboards
  product_names:
  - Stormboard
  hosts:
  - stormboard.com
- domain: taskade.com
  company: Taskade
  category: Project management
  product_names:
  - Taskade
  hosts:
  - www.taskade.com
- domain: teamwork.com
  company: Teamwork.com
  category: Project management
  product_names:
  - Teamwork.com
  - Teamwork
  hosts:
  - www.teamwork.com
- domain: tldraw.com
  company: tldraw
  category: Diagramming & whiteboards
  product_names:
  - tldraw
  hosts:
  - tldraw.com
  - tldraw.dev
- domain: todoist.com
  company: Todoist
  category: Project management
  product_names:
  - Todoist
  hosts:
  - www.todoist.com
- domain: venngage.com
  company: Venngage
  category: Presentations
  product_names:
  - Venngage
  hosts:
  - venngage.com
- domain: visme.co
  company: Visme
  category: Presentations
  product_names:
  - Visme
  hosts:
  - visme.co
- domain: whimsical.com
  company: Whimsical
  category: Diagramming & whiteboards
  product_names:
  - Whimsical
  hosts:
  - whimsical.com
- domain: wrike.com
  company: Wrike
  category: Project management
  product_names:
  - Wrike
  hosts:
  - www.wrike.com
- domain: xmind.com
  company: Xmind
  category: Mind mapping
  product_names:
  - Xmind
  hosts:
  - xmind.com
- domain: zoho.com
  company: Zoho
  category: Project management
  product_names:
  - Zoho
  - Zoho Projects
  hosts:
  - www.zoho.com
- domain: topgrowthmarketing.com
  company: Top Growth Marketing
  category: Marketing agencies
  product_names:
  - Top Growth Marketing
  hosts:
  - topgrowthmarketing.com
- domain: thesocialshepherd.com
  company: The Social Shepherd
  category: Marketing agencies
  product_names:
  - The Social Shepherd
  hosts:
  - thesocialshepherd.com
- domain: nogood.io
  company: NoGood
  category: Marketing agencies
  product_names:
  - NoGood
  hosts:
  - nogood.io
- domain: barnettghostwriting.com
  company: Barnett Ghostwriting
  category: Writing & publishing
  product_names:
  - Barnett Ghostwriting
  hosts:
  - www.barnettghostwriting.com
- domain: educate-me.co
  company: EducateMe
  category: Online learning
  product_names:
  - EducateMe
  hosts:
  - www.educate-me.co
- domain: marketerhire.com
  company: MarketerHire
  category: Marketing agencies
  product_names:
  - MarketerHire
  hosts:
  - marketerhire.com
- domain: silverbackstrategies.com
  company: Silverback Strategies
  category: Marketing agencies
  product_names:
  - Silverback Strategies
  hosts:
  - www.silverbackstrategies.com
- domain: getfreewrite.com
  company: Freewrite
  category: Writing & publishing
  product_names:
  - Wordrunner
  - Freewrite
  - Smart Typewriter
  - Traveler
  - Alpha
  hosts:
  - getfreewrite.com
- domain: sumissura.com
  company: Sumissura
  category: Clothing & lifestyle
  product_names:
  - Sumissura
  - Hockerty
  hosts:
  - www.sumissura.com
- domain: lessaccounting.com
  company: LessAccounting
  category: Accounting & HR
  product_names:
  - LessAccounting
  hosts:
  - www.lessaccounting.com
- domain: klaviyo.com
  company: Klaviyo
  category: CRM & email marketing
  product_names:
  - Klaviyo
  - Klaviyo B2C CRM
  - Klaviyo Data Platform
  hosts:
  - www.klaviyo.com
- domain: getdianahr.com
  company: DianaHR
  category: Accounting & HR
  product_names:
  - DianaHR
  hosts:
  - www.getdianahr.com
- domain: 10pearls.com
  company: 10Pearls
  category: Software development
  product_names:
  - 10Pearls
  hosts:
  - 10pearls.com
- domain: thesimplicityhabit.com
  company: The Simplicity Habit
  category: Clothing & lifestyle
  product_names:
  - The Simplicity Habit
  hosts:
  - www.thesimplicityhabit.com
- domain: uxpilot.ai
  company: UX Pilot
  category: Design & prototyping
  product_names:
  - UXPilot
  - UXPilot AI
  - UX Pilot
  hosts:
  - uxpilot.ai
- domain: mockplus.com
  company: Mockplus
  category: Design & prototyping
  product_names:
  - Mockplus 3 Offline
  - Mockplus RP
  - Mockplus Cloud
  - Mockplus DT
  - Mockplus
  hosts:
  - www.mockplus.com
- domain: designmodo.com
  company: Designmodo
  category: Website builders
  product_names:
  - Siter.io
  - Siter
  - Postcards
  - Startup App
  - Slides App
  hosts:
  - designmodo.com
- domain: banani.co
  company: Banani
  category: Design & prototyping
  product_names:
  - Banani
  hosts:
  - www.banani.co
- domain: rocket.chat
  company: Rocket.Chat
  category: Team chat & calls
  product_names:
  - Rocket.Chat
  hosts:
  - www.rocket.chat
- domain: bitrix24.eu
  company: Bitrix24
  category: CRM & email marketing
  product_names:
  - Bitrix24
  hosts:
  - www.bitrix24.eu
- domain: pumble.com
  company: Pumble (CAKE.com)
  category: Team chat & calls
  product_names:
  - Pumble
  hosts:
  - pumble.com
- domain: ringcentral.com
  company: RingCentral
  category: Team chat & calls
  product_names:
  - RingCentral Video
  - RingCentral
  hosts:
  - www.ringcentral.com
- domain: maropost.com
  company: Maropost
  category: CRM & email marketing
  product_names:
  - Maropost Marketing Cloud
  - Maropost Unified Commerce
  hosts:
  - maropost.com
- domain: mailercloud.com
  company: Mailercloud
  category: CRM & email marketing
  product_names:
  - Mailercloud
  hosts:
  - www.mailercloud.com
- domain: jumpseller.com
  company: Jumpseller
  category: Website builders
  product_names:
  - Jumpseller
  hosts:
  - jumpseller.com
- domain: webstudio.is
  company: Webstudio
  category: Website builders
  product_names:
  - Webstudio
  - Webstudio Cloud
  hosts:
  - webstudio.is
- domain: rocket.new
  company: Rocket.new
  category: Website builders
  product_names:
  - Rocket.new
  hosts:
  - www.rocket.new
- domain: squarespace.com
  company: Squarespace
  category: Website builders
  product_names:
  - Squarespace
  - Acuity Scheduling
  hosts:
  - www.squarespace.com
- domain: townsquareinteractive.com
  company: Townsquare Interactive
  category: Marketing agencies
  product_names:
  - Townsquare Interactive
  hosts:
  - www.townsquareinteractive.com
- domain: insightly.com
  company: Insightly
  category: CRM & email marketing
  product_names:
  - Insightly CRM
  - Insightly Marketing
  - Insightly Service
  - AppConnect
  hosts:
  - www.insightly.com
