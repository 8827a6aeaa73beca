# Model-written help desks, and questions under the page that answers them. `near` lists near
# misses: they share a page's subject or wording, and no page answers them. `none` lists questions
# on other subjects. In each list, odd items are dev and even items test.
clinic:
  language: en
  pages:
    prices.md: |
      # Prices
      These fees apply to private patients.

      | Visit | First visit | Follow-up |
      |---|---|---|
      | Dermatology | 120 euros | 80 euros |
      | Cardiology | 150 euros | 95 euros |
      | Physiotherapy | 60 euros | 45 euros |
      | Paediatrics | 90 euros | 70 euros |
      | Ophthalmology | 110 euros | 75 euros |
      | Gynaecology | 130 euros | 85 euros |

      Note: tests and medicines are charged separately.
    insurance.md: |
      # Insurance
      We bill these insurers directly:

      | Insurer |
      |---|
      | Allianz |
      | AXA |
      | Bupa |
      | Generali |
      | Cigna |
      | Zurich |
    hours.md: |
      # Opening hours
      | Day | Reception | Laboratory |
      |---|---|---|
      | Monday to Friday | 8:00 to 19:00 | 7:30 to 11:00 |
      | Saturday | 9:00 to 13:00 | closed |
      | Sunday | closed | closed |
    cancel.md: |
      # Cancelling or moving an appointment
      You can cancel or move an appointment free of charge up to 24 hours before it. After that, or if you do not come, we charge 30 euros.
    blood.md: |
      # Preparing for a blood test
      1. Eat nothing for 10 hours before the test. You may drink water.
      2. Take your usual medicines unless your doctor says otherwise.
      3. Bring your prescription to the laboratory on the first floor.

      Warning: if you have diabetes, ask your doctor before fasting.
    mri.md: |
      # Preparing for an MRI scan
      Remove all jewellery and metal objects. The scan takes about 40 minutes. Tell us beforehand if you have a pacemaker or suffer from claustrophobia.
    results.md: |
      # Test results
      Blood test results are ready in two working days. Download them from the patient portal, or collect them at reception with an identity document. Someone else may collect them with your signed consent.
    parking.md: |
      # Getting here
      ## By car
      The clinic is at 14 Harbour Road. Patients park free for two hours in the garage under the building.
      ## By bus
      Buses 12 and 40 stop in front of the main entrance.
    payment.md: |
      # Paying
      Pay at reception after your visit, in cash or by debit or credit card. We email the invoice the same day.
    repeat.md: |
      # Repeat prescriptions
      Ask for a repeat prescription in the patient portal. Allow three working days; we then send it to your pharmacy.
    flu.md: |
      # Flu vaccination
      Flu jabs are given from October to January, without an appointment. They cost 25 euros, and are free if you are over 65 or pregnant.
    access.md: |
      # Accessibility
      Every floor can be reached by lift, and wheelchairs can be borrowed at the entrance. Guide dogs are welcome. A sign language interpreter can be booked a week ahead.
    records.md: |
      # Your medical records
      To get a copy of your medical records, fill in the form at reception. The copy is free and is ready within 30 days.
    portal.md: |
      # The patient portal
      ## Register
      Ask reception for an activation code, and enter it at portal.example.org.
      ## Forgotten password
      Choose Forgot password on the sign-in page. We send a link by text message.
    children.md: |
      # Patients under 18
      A child must come with a parent or guardian, who signs the consent form.
  questions:
    prices.md: ["how much is a dermatology visit?", what does a cardiology follow-up cost, price of physiotherapy, "how much do you charge for gynaecology?", how much to see the eye doctor, fee for a first paediatrics visit, what are your prices, are medicines included in the fee]
    insurance.md: ["do you take Allianz?", I'm with Bupa is that ok, do you accept axa, which insurance companies do you work with, "is Cigna accepted?", can I use my Generali policy]
    hours.md: ["are you open on saturday?", when does the lab close, what time do you open on Monday, is reception open sundays, opening times, until when are you open on friday]
    cancel.md: [is there a fee if I cancel, what happens if I miss my appointment, how late can I reschedule, I can't make it tomorrow do I have to pay]
    blood.md: [do I need to fast before a blood test, can I drink water before the blood draw, "should I take my pills before the blood test?", what do I bring for the blood test]
    mri.md: [how long does an MRI take, can I wear earrings in the mri, "I have a pacemaker can I have an MRI?", how do I prepare for an mri]
    results.md: [when will my blood results be ready, can my husband pick up my results, where do I get my test results, "can I see the results online?"]
    parking.md: [is there parking, which bus goes to the clinic, what is your address, do I have to pay to park]
    payment.md: ["can I pay by card?", do you take cash, when do I get the invoice, do I pay before or after the visit]
    repeat.md: [I've run out of my tablets and need a new prescription, how long does a repeat prescription take]
    flu.md: [how much is the flu shot, do I need to book for the flu vaccine, is the flu jab free for pensioners, when do flu vaccinations start]
    access.md: [is the building wheelchair accessible, can I bring my guide dog, is there an elevator, I'm deaf can I get an interpreter]
    records.md: [I want a copy of my medical file, how long does it take to get my records]
    portal.md: [how do I sign up for the portal, can't remember my portal password, where do I get the activation code, portal login forgotten]
    children.md: [can my 15 year old come alone, who signs the consent for a child]
    near: ["how much is a neurology visit?", what does a dental cleaning cost, price of an MRI scan, how much is a blood test, "do you take Aetna?", is Medicare accepted, do you accept UnitedHealthcare, can I use my Humana policy, "is the pharmacy open on saturday?", what time does the cafe open, are you open at Christmas, when is the emergency room open, how do I prepare for a colonoscopy, do I need to fast before an ultrasound, how long does an x-ray take, how do I prepare for a CT scan, when will my biopsy results be ready, when do I get my MRI results, what do my cholesterol results mean, is there bicycle parking, which train goes to the clinic, can I charge my electric car in the garage, "can I pay with PayPal?", can I pay in instalments, do you take cheques, how do I get a refund, how much is the covid vaccine, do you give yellow fever vaccinations, what are the side effects of the flu jab, do I need to book for the tetanus shot, can I bring my cat, can I get a Spanish interpreter, how do I delete my medical records, how do I change my email in the portal, is there a portal app for android, is there a play area for children, how do I get a sick note, can I get a prescription for antibiotics, who is the best cardiologist, how long is the wait for dermatology, do I need a referral for physiotherapy, is there a student discount on visits, can I have a video appointment, how early should I arrive for my appointment, do you do home visits, does insurance cover laser surgery, where is the cardiology department, can I donate blood, how do I make a complaint, is there wifi in the waiting room, what are the visiting hours on the ward, how do I cancel my insurance, can I have an MRI while pregnant, what is your phone number, how much are crutches, do you remove tattoos, can I choose a female doctor, is the follow-up with the same doctor, how do I register as an organ donor, where do I leave a urine sample]
    none: [who won the match last night, recommend a good restaurant, how do I renew my passport, my laptop won't start, what's the weather tomorrow, I want to buy a sofa, translate hello into french, how do I pay my gas bill]
shop:
  language: en
  pages:
    a1: "# How long does delivery take?\nStandard delivery within the UK takes 3 to 5 working days. Express delivery arrives the next working day if you order before 14:00."
    a2: "# How much does delivery cost?\nStandard delivery is £3.95, and free on orders over £50. Express is £7.95."
    a3: "# Do you ship to Europe?\nYes, to Ireland, France, Germany and Spain, for £12. Customs duties are paid by you."
    a4: "# Where is my order?\nThe dispatch email has a tracking link. You can also follow the parcel under My orders."
    a5: "# Can I cancel my order?\nYes, within one hour of placing it, under My orders. After that it is already being packed."
    a6: "# How do I return an item?\nPrint the free label from My orders and take the parcel to a post office within 30 days. Items must be unworn, with their tags on."
    a7: "# When will I get my refund?\nWithin 7 days of your return reaching us, to the card that you paid with."
    a8: "# My item arrived damaged\nSend us a photo within 48 hours and we will replace it at no cost."
    a9: "# Which payment methods do you accept?\nVisa, Mastercard, PayPal and Apple Pay."
    b1: "# How do I use a discount code?\nEnter it in the basket before you pay. Only one code can be used on an order, and none on sale items."
    b2: "# How long is a gift card valid?\nTwo years from the day it was bought. Check its balance on the Gift cards page."
    b3: "# How do I delete my account?\nOpen Settings and choose Close account. Your data is erased after 14 days."
    b4: "# How do I stop marketing emails?\nUse the unsubscribe link at the foot of any newsletter."
    b5: "# How do I choose my shoe size?\nMeasure your foot from heel to toe and compare it with the chart on the product page. Our boots run half a size small."
    b6: "# How should I wash a waterproof jacket?\nAt 30 degrees with liquid detergent and no softener. Tumble dry on low to restore the coating."
    b7: "# Is there a warranty on tents?\nTents are guaranteed for three years against faults in materials and seams. Storm damage is not covered."
    b8: "# An item is out of stock\nChoose Notify me on its page, and we will email you when it is back."
    b9: "# How do I earn loyalty points?\nYou get one point for each pound spent. 200 points give you a £10 voucher."
  questions:
    a1: [when will my parcel arrive, can I get it by tomorrow, how many days for shipping, do you do next day delivery]
    a2: [is shipping free, what's the postage, how much is express, minimum spend for free delivery]
    a3: [do you deliver to germany, can you send to Dublin in Ireland, who pays customs, shipping cost to spain]
    a4: [track my package, how can I see where my parcel is, I need the tracking number, order status]
    a5: [I ordered by mistake can I stop it, cancel order]
    a6: [I want to send these trousers back, "are returns free?", how long do I have to return something, where do I get a return label]
    a7: [still waiting for my money back, how long do refunds take]
    a8: [the flask came broken, my jacket was torn when it arrived]
    a9: [do you take paypal, how can I pay, is apple pay ok, can I pay with visa]
    b1: [where do I put my promo code, can I combine two coupons]
    b2: [do gift cards expire, how much is left on my gift card]
    b3: [close my account, remove all my data]
    b4: [too many newsletters, unsubscribe me]
    b5: [what size boots should I get, do your boots come up small]
    b6: [can I put my rain jacket in the washing machine, can I use fabric softener on the jacket]
    b7: [my tent seam split is it covered, how long is the tent guarantee]
    b8: [can you tell me when it's back in stock, the one I want is sold out]
    b9: [how does the points scheme work, what are 200 points worth]
    near: ["do you ship to Australia?", how much is delivery to Canada, do you deliver on Sundays, which courier do you use, can I collect my order in a store, can I change my delivery address, can I add an item to my order, can you gift wrap my order, can I exchange for another size, can I return a gift card, do you accept American Express, can I pay with Klarna, do you take bitcoin, why was my card declined, is there a student discount, when does the sale start, where can I buy a gift card, I lost my gift card, how do I reset my account password, how do I create an account, how do I stop text messages, how do I choose a helmet size, what size backpack do I need, how do I wash a sleeping bag, how do I clean leather boots, is there a warranty on watches, do you repair jackets, how do I put up my tent, can I rent a tent, do loyalty points expire, can I give my points to a friend, I received the wrong item, can I get a VAT invoice, do you price match, where are your jackets made, is your packaging recyclable, how do I delete a review, can I pre-order an item, is the jacket vegan, can I order by phone, do you deliver to a PO box, how heavy is the two person tent, do you sell kayaks, can I cancel my magazine subscription, how long does engraving take, do you have wide fit shoes, how much does a tent cost, is there a warranty on boots, can I return an item to a shop, do you ship gas canisters]
    none: [what is the meaning of life, book me a flight, I have a headache, how do I learn python, who is the prime minister, play some music]
water-it:
  language: it
  pages:
    a1: "# Come posso pagare la bolletta?\nPuoi pagare online con carta di credito, in posta, in tabaccheria o con bonifico bancario."
    a2: "# Come attivo l'addebito sul conto corrente?\nComunica l'IBAN nell'area clienti. La domiciliazione parte dalla fattura successiva ed è gratuita."
    a3: "# Posso rateizzare una fattura?\nSì, se l'importo supera 100 euro, fino a 12 rate mensili. La richiesta va fatta entro 10 giorni dalla scadenza."
    a4: "# Cosa succede se pago in ritardo?\nSi applicano gli interessi di mora. Dopo due solleciti la fornitura può essere sospesa."
    a5: "# Come comunico l'autolettura del contatore?\nInvia le cifre nere del contatore con un SMS o dall'area clienti, negli ultimi cinque giorni del mese."
    a6: "# Ogni quanto viene emessa la fattura?\nOgni tre mesi per le utenze domestiche, ogni due per quelle commerciali."
    a7: "# Come ricevo la bolletta via email?\nAttiva Bolletta web nell'area clienti: non riceverai più la copia cartacea."
    a8: "# Che cos'è la voltura e come si richiede?\nÈ il cambio di intestatario di una fornitura attiva. Servono un documento, il codice fiscale e il contratto di affitto o l'atto di acquisto. Costa 35 euro."
    a9: "# Come disdico il contratto?\nInvia il modulo di cessazione con la lettura finale. Il contatore viene sigillato entro sette giorni."
    b1: "# Come richiedo un nuovo allaccio?\nPresenta la domanda con la planimetria dell'immobile. Un tecnico fa il sopralluogo e il preventivo arriva entro 20 giorni."
    b2: "# Come segnalo un guasto o una perdita in strada?\nChiama il pronto intervento all'800 000 111, gratuito e attivo 24 ore su 24."
    b3: "# Ho avuto una perdita occulta: posso avere uno sconto?\nSì. Invia le foto e la fattura della riparazione entro 60 giorni: i consumi oltre la media sono ridotti del 70%."
    b4: "# Come proteggo il contatore dal gelo?\nRivesti la nicchia con polistirolo. Non usare stracci, che assorbono umidità."
    b5: "# Chi ha diritto al bonus idrico?\nLe famiglie con ISEE fino a 9.530 euro. Lo sconto è applicato in automatico in bolletta."
    b6: "# L'acqua del rubinetto è potabile?\nSì, è controllata ogni giorno. Le analisi del tuo comune, con durezza e sodio, sono sul sito."
    b7: "# Perché l'acqua esce torbida o marrone?\nPuò accadere dopo lavori sulla rete. Lasciala scorrere qualche minuto finché torna limpida."
    b8: "# Quali sono gli orari degli sportelli?\nDal lunedì al venerdì dalle 8:30 alle 13:00, e il giovedì anche dalle 15:00 alle 17:00."
    b9: "# Come presento un reclamo?\nScrivi dall'area clienti o per raccomandata. Rispondiamo entro 30 giorni lavorativi."
    c1: "# Che cos'è il deposito cauzionale?\nÈ una garanzia di 50 euro versata alla firma del contratto, e restituita alla chiusura."
    c2: "# Penso che il contatore misuri male\nPuoi chiedere una verifica. Se il contatore è regolare, l'intervento costa 60 euro; se è difettoso lo sostituiamo gratis."
    c3: "# Ho dimenticato la password dell'area clienti\nScegli Recupera password nella pagina di accesso e segui il link che ricevi per email."
    c4: |
      # Tariffe domestiche
      | Fascia | Consumo annuo | Euro al metro cubo |
      |---|---|---|
      | Agevolata | fino a 70 mc | 0,65 |
      | Base | da 71 a 150 mc | 1,10 |
      | Eccedenza | oltre 150 mc | 2,30 |
  questions:
    a1: [dove si paga la fattura, "si può pagare dal tabaccaio?", modalità di pagamento, posso fare un bonifico]
    a2: [domiciliazione bancaria, vorrei che la bolletta fosse scalata direttamente dal conto, dove comunico l'iban, "l'addebito in banca ha un costo?"]
    a3: [bolletta troppo alta posso pagarla un po' alla volta, pagamento a rate, quante rate posso fare, rateizzazione bolletta]
    a4: [ho dimenticato di pagare cosa rischio, "mi staccate l'acqua se non pago?", interessi di mora, bolletta scaduta conseguenze]
    a5: [devo dare i numeri del contatore, autolettura, quando va mandata la lettura, inviare lettura con sms]
    a6: [ogni quanti mesi arriva la bolletta, periodicità fatturazione]
    a7: [non voglio più la bolletta di carta, fattura per posta elettronica]
    a8: [cambiare nome sul contratto, quanto costa la voltura, ho comprato casa devo intestarmi l'acqua, documenti per voltura]
    a9: [voglio chiudere l'utenza, disdetta, mi trasferisco come cesso la fornitura, modulo di cessazione]
    b1: [devo portare l'acqua in una casa nuova, preventivo allacciamento, tempi per un nuovo allaccio, cosa serve per allacciarsi]
    b2: [c'è un tubo rotto in strada, numero verde guasti, esce acqua dal marciapiede chi chiamo, pronto intervento]
    b3: [rimborso per perdita nascosta, ho avuto una perdita nel muro e la bolletta è enorme]
    b4: [come evito che il contatore ghiacci, protezione contatore in inverno]
    b5: [agevolazioni per redditi bassi, limite isee bonus acqua]
    b6: ["si può bere l'acqua?", dove trovo la durezza dell'acqua, analisi dell'acqua, "l'acqua è controllata?"]
    b7: [esce acqua sporca dal rubinetto, acqua color ruggine]
    b8: [quando siete aperti, "lo sportello è aperto il giovedì pomeriggio?", orario uffici, a che ora chiude lo sportello]
    b9: [voglio fare una lamentela, in quanto tempo rispondete ai reclami]
    c1: [quando mi ridate la cauzione, a quanto ammonta il deposito]
    c2: [il contatore segna troppo, quanto costa far controllare il contatore]
    c3: [non riesco a entrare nell'area clienti password persa, recupero pasword]
    c4: [quanto costa un metro cubo d'acqua, tariffa agevolata, prezzo in fascia eccedenza, quali sono le tariffe]
    near: ["posso pagare con PayPal?", posso pagare con Satispay, ho pagato due volte la bolletta, come pago la bolletta del gas, come revoco l'addebito sul conto, posso rateizzare il deposito cauzionale, dove si trova il mio contatore, come sposto il contatore, mi hanno rubato il contatore, come ottengo un duplicato della fattura, come cambio l'indirizzo di spedizione della bolletta, qual è l'IVA sulla bolletta, quanto costa la disdetta, quanto costa un nuovo allaccio, come richiedo l'allaccio alla fognatura, come richiedo un'autobotte, come segnalo un lampione guasto, chi ripara il mio scaldabagno, chi ha diritto al bonus luce, "l'acqua va bene per l'acquario?", perché l'acqua sa di cloro, perché la pressione è bassa, quando torna l'acqua nel mio quartiere, qual è l'indirizzo dello sportello, come prenoto un appuntamento allo sportello, c'è un parcheggio vicino allo sportello, come presento il curriculum, come mi registro all'area clienti, come cancello il mio account, esiste un'app per il telefono, quali sono le tariffe per uso agricolo, quanto costa la depurazione, posso riempire la piscina, come proteggo le piante dal gelo, ogni quanto va svuotata la fossa biologica, dove trovo il codice cliente, c'è uno sconto per i pensionati, come si dividono i consumi in condominio, posso scavare un pozzo, qual è la vostra PEC, come disdico l'assicurazione, quanto consuma una famiglia di quattro persone, posso installare un addolcitore, da quale sorgente arriva l'acqua, posso detrarre la bolletta dalle tasse, ogni quanto viene sostituito il contatore, si può pagare in contanti allo sportello, come segnalo un allaccio abusivo, la fattura è disponibile in inglese, come richiedo un idrante antincendio]
    none: [chi ha vinto il campionato, ricetta della carbonara, che tempo fa domani, voglio prenotare un volo, mi fa male la testa, come rinnovo la patente, consigliami un film, il computer non si accende]
hotel-zh:
  language: zh
  pages:
    a1: "# 入住和退房时间\n下午两点以后可以入住，中午十二点以前退房。延迟到下午六点退房加收半天房费。"
    a2: "# 早餐\n自助早餐在二楼餐厅，早上六点半到十点供应，每位68元。一米二以下儿童免费。"
    a3: "# 停车\n住店客人可以免费使用地下停车场，限高两米。"
    a4: "# 无线网络\n连接 Hotel-Guest，输入房间号和手机号后四位即可免费上网。"
    a5: "# 取消预订\n入住前一天下午六点以前可以免费取消，之后收取首晚房费。"
    a6: "# 游泳池\n游泳池在五楼，每天九点到二十一点开放，必须戴泳帽。"
    a7: "# 开发票\n退房时在前台提供公司名称和税号，电子发票会发到您的邮箱。"
    a8: "# 机场班车\n班车每小时一班，从大堂门口出发，到机场约四十分钟，每人30元。"
    a9: "# 宠物\n除导盲犬外，不能携带宠物入住。"
    b1: "# 行李寄存\n前台提供免费行李寄存，最长三天。"
    b2: "# 房价\n| 房型 | 平日 | 周末 |\n|---|---|---|\n| 大床房 | 420元 | 480元 |\n| 双床房 | 450元 | 520元 |\n| 家庭房 | 680元 | 760元 |"
    b3: "# 付款方式\n我们接受微信、支付宝、银联卡和现金。入住时需交押金300元。"
  questions:
    a1: [几点可以入住？, 最晚几点退房, 晚一点退房要加钱吗, 什么时候能办理入住]
    a2: [早饭几点开始, 早餐多少钱？, 小孩吃早餐收费吗, 在哪里吃早餐]
    a3: [有地方停车吗, 停车收费吗]
    a4: [wifi怎么连, 上网要钱吗]
    a5: [我不去了能退订吗, 取消要扣钱吗]
    a6: [泳池几点关门, 游泳池在几楼]
    a7: [怎么开发票, 可以开公司的发票吗]
    a8: [怎么去机场, 机场班车多少钱]
    a9: [可以带狗吗, 能带宠物住吗]
    b1: [退房后能存行李吗, 箱子可以放在前台吗]
    b2: [大床房多少钱, 家庭房周末什么价格]
    b3: [可以用支付宝吗, 押金多少]
    near: [晚餐几点开始, 健身房几点关门, 有去火车站的班车吗, 总统套房多少钱, 可以用美元付款吗, 停车场有充电桩吗, 早餐有清真的吗, 游泳池水深多少, 可以加床吗, 洗衣服多少钱, 会议室怎么预订, 房间里可以抽烟吗, 桑拿在几楼, 发票抬头错了怎么改, 行李丢了怎么赔偿, 会员有折扣吗, 有宠物医院吗, 可以租自行车吗, 入住需要什么证件, 酒吧几点开门, 儿童乐园收费吗, 机票怎么取消, 房间有冰箱吗, 电视怎么投屏, 午餐多少钱, 可以寄快递吗, 按摩多少钱, 押金什么时候退, 前台电话是多少, 网球场怎么预订]
    none: [明天天气怎么样, 给我讲个笑话, 股票会涨吗, 怎么学英语]
