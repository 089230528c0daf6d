"""Words that count as one when statements are compared. A semicolon ends a group."""

SYNONYMS = """
film movie; book novel; big large; biggest largest; bigger larger; begin start commence;
buy purchase acquire acquisition; build construct construction erect; complete finish completion;
founded establish formed founding foundation; create creation; die death; born birth;
publish publication; marry wed married marriage; discover discovery; invent invention;
tall height; long length lengthy; wide width; deep depth; weigh weight mass; cost price;
elevation altitude; population inhabitant resident; employee employ staff workforce headcount;
people person individual; earn gross; need require; allow permit; maximum max; minimum min;
old age aged; worldwide globally global; review critic reviewer; rating rated score scored;
floor storey; seat capacity; speed velocity; license licence; color colour; center centre;
locate situate location; headquarters headquartered hq; child children kid; woman women; man men;
show display; remove delete; keep retain retention; quick fast; favorable favourable;
US U.S USA U.S.A; UK U.K; coronavirus covid COVID-19; tv television; page pp; member membership
"""
