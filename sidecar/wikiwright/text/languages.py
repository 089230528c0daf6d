"""The stop list: words that say nothing of a subject. They also tell which language a text is in.

Each key names a Snowball stemmer, if there is one for the language.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

_LATIN = {
    "english": """a about above after again against all also am an and any anything are as at be
        because been before being below between both but by can could did do does doing done
        during each else for from had has have having he her here hers him his how i if in into is
        it its itself just many me might more most much must my no nor not of off on once only or
        other our out over own please s same shall she should so some such t than that the their
        them then there these they this those through to too under until up upon us very was we
        were what whats when where whether which while who whom whose why will with within would
        you your don doesn didn isn aren wasn""",
    "german": """aber alle als am an auch auf aus bei beim bis da damit dann das dass dem den denen
        der deren des dessen die dies diese diesem diesen dieser dieses durch ein eine einem einen
        einer eines er es etwas für gab gibt haben hat hatte hatten heißt hieß ich ihm ihn ihr ihre
        ihrem ihren ihrer im in ist kann können konnte lange lautet man mehr mit muss nach nennt
        nicht noch nur ob oder sein seine seinem seinen seiner sich sie sind so soll über um und
        uns unter viel viele vielen vom von vor während wann war waren warum was weil welche welchem
        welchen welcher welches wem wen wenn wer werden weshalb wessen wie wieso wieviel wir wird
        wo wobei wodurch wofür woher wohin womit woran worauf woraus worden worin wovon wozu wurde
        wurden würde zu zum zur zwischen""",
    "spanish": """a al algo como cómo con cual cuál cuáles cuando cuándo cuánta cuántas cuánto
        cuántos de del desde donde dónde durante e el él ella ellos en entre era eran es esa ese
        esta está estaba están este fue fueron ha había han hace hay hizo la las le llama llamaba lo
        los más muy no o para pero por porque puede pueden que qué quien quién quiénes se según ser
        si sin sobre son su sus también tenía tiene tienen tipo tuvo un una uno y ya""",
    "french": """à a au aux avec avait c ce ces cette combien comment d dans de des dont du elle
        elles en est et été était étaient être il ils j je l la laquelle le lequel les leur leurs
        mais n ne nous on ont ou où par pas peut plus pour pourquoi qu quand que quel quelle quelles
        quels qui quoi s sa se ses son sont sur t un une vous y""",
    "italian": """a ai al alla anche che chi ci come con cosa cos da dal dalla dei del dell della
        delle di dove e è ed era erano fu gli ha hanno i il in l la le lo ma nel nella non o per
        perché più qual quale quali quando quante quanti quanto si sono stata stato su sua suo
        sul un una uno""",
    "portuguese": """a ao aos as à com como da das de do dos e é ela ele em entre era está foi foram
        há mais mas na nas não no nos o onde os ou para pela pelo por porque quais qual quando
        quantas quanto quantos que quem são se ser seu sobre sua tem um uma""",
    "dutch": """aan al als bij dan dat de deze die dit door een en er had hebben heeft het hij hoe
        hoeveel ik in is je kan maar met naar niet of om ook op over te tot uit van voor waar waarom
        wanneer waren was wat we welk welke werd wie worden wordt ze zich zijn""",
    "swedish": """att av blev de den det där efter en ett från för han har hon hur i inte jag kan
        med men många när och om på sig som till vad var varför vem vi vilka vilken vilket är""",
    "danish": """af at blev de den der det efter en er et for fra han har hun hva hvad hvem hvilke
        hvilken hvor hvordan hvorfor hvornår i ikke jeg kan med men når og om på sig som til""",
    "finnish": """ei että he hän ja joka jos kanssa kuin kuinka kuka kun me mikä miksi milloin missä
        mistä miten mitkä mitä monta mutta myös ne oli olivat on ovat se sen tai tämä""",
    "polish": """a aby ale był była było były co czy czym dla dlaczego do gdzie i ile jak jaka jaki
        jakie jest jego kiedy kim kto która które który na nie o od oraz po przez się są to w we z
        za ze że""",
    "czech": """a ale by byl byla bylo co do jak jaká jaké jaký jako je jeho jsou k kde kdo kdy
        kolik která které který na nebo o od po pro proč s se to v ve z za ze že""",
    "hungarian": """a az azt be csak de egy el és ez hány hogy hogyan hol is ki meg melyik mennyi mi
        miért mikor milyen mint mit nem vagy van volt""",
    "romanian": """a acest această ai al ale ar are au avea avut ca că care cât câte câți când ce
        cea cei cel cele cine cu cui cum de despre din după e el era erau este fi fost i în într
        între la le lor lui mai nu o pe pentru poate prin s sa să sau se său și sunt tip un unde
        unei unui""",
    "turkish": """ad adı ama bir bu çok da daha de den dan diye en gibi göre hangi hangisi
        hangisidir için ile ilgili in ın ise kaç kaçtır kadar ki kim kimdi kimdir kime kimin kimler
        mi mı mu mü nasıl ne neden nedir neydi neye neyi neyin neler nelerdir nerede nerededir
        nereden nereye nin nın niçin o olan olarak oldu olduğu olmuştur tarafından tür un ün var
        vardı vardır ve veya ya zaman""",
    "indonesian": """adalah akan apa apakah atau bagaimana berapa dalam dan dari dengan di ini itu
        juga kapan ke mana mengapa oleh pada sebagai siapa tidak untuk yang""",
    "vietnamese": """ai bao bị bởi các cái cho có của đã đang đâu để đến điều đó được gì hay khi
        không là lại loại mà một nào này nhiêu như những ở ra sao sẽ sự tại thế thì trong từ và
        vào về vì việc với""",
}
_OTHER = """
    а без бы был была были было быть в во вы где да для до его ее её если есть еще же за зачем и из
    или им их к как какая какие каким какими каких какого какое какой каком какому какую каков
    какова каково каковы кем когда кого ком кому которая которое которые который которых кто куда
    ли может можно мы на над называется называлась назывался называют не но о об он она они оно от
    откуда по под после почему при с свои своей свой сколько со так также такое такой то у чего
    чем чему через что чтобы чье чей чья эта эти это этого этот я является являются
    хто що як яка яке який які коли де чому скільки це є і та
    ο η το οι τα του της των τον την τη τους τις ένα ένας μια μία ενός μιας και ή σε στο στη στην
    στον στα στις στους με για από ως που πού πως πώς τι ποιος ποια ποιο ποιοι ποιες ποιον ποιου
    ποιους ποιας ποιων πότε πόσο πόσα πόσοι πόσες πόσους γιατί είναι ήταν έχει έχουν είχε να θα δεν
    ότι κατά μετά αυτό μπορεί είδος είδους ονομάζεται
    ما ماذا من متى أين كيف كم لماذا هل أي أية بماذا لمن هو هي هم في على إلى عن مع أن إن أو و لا لم
    كان كانت يكون تكون الذي التي الذين هذا هذه ذلك تلك تم يتم قد بين بعد قبل عند عندما خلال به بها
    له لها فيه فيها يمكن اسم نوع عدد
    چه چیست کجا چرا چگونه کدام است از به در را که این با برای
    מה מי מתי איפה איך כמה למה איזה איזו האם של את על עם הוא היא זה היה לא
    क्या कौन कौनसा कब कहाँ कहां क्यों कैसे किस किसे किसने किसके किसकी किसका किन कितना कितने कितनी
    का की के को में से पर ने और या है हैं था थी थे हो होता होती होते हुआ हुई हुए एक यह वह इस उस जो
    लिए किया किए गया गई गए जाता जाती जाते करता करती करते करने कर द्वारा साथ भी नहीं सा सी कि तक
    नाम प्रकार
"""
FUNCTION_WORDS = {name: frozenset(words.casefold().split()) for name, words in _LATIN.items()}
OTHER_FUNCTION_WORDS = frozenset(_OTHER.casefold().split())
COMPOUNDING = frozenset(("german", "dutch", "swedish", "danish", "finnish", "hungarian"))

_LANGUAGES_OF: dict[str, list[str]] = {}
for _language, _words in FUNCTION_WORDS.items():
    for _word in _words:
        _LANGUAGES_OF.setdefault(_word, []).append(_language)


def language_of(words: Iterable[str], expected: str = "english") -> str:
    """The language of the Latin-script words: `expected`, unless another is clearly ahead."""
    votes = Counter(chain.from_iterable(filter(None, map(_LANGUAGES_OF.get, words))))
    leader = max(votes, key=votes.__getitem__, default=expected)
    return leader if votes[leader] > 1.2 * votes[expected] + 1 else expected
