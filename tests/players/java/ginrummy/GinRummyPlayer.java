package ginrummy;

import java.util.ArrayList;

/** The calls that the bridge has to answer. */
public interface GinRummyPlayer {
    default void startGame(int seat, int starter, Card[] cards) {}

    boolean willDrawFaceUpCard(Card top);

    default void reportDraw(int seat, Card cardOrNull) {}

    Card getDiscard();

    default void reportDiscard(int seat, Card card) {}

    ArrayList<ArrayList<Card>> getFinalMelds();

    default void reportFinalMelds(int seat, ArrayList<ArrayList<Card>> melds) {}

    default void reportLayoff(int seat, Card card, ArrayList<Card> meld) {}

    default void reportFinalHand(int seat, ArrayList<Card> cards) {}

    default void reportScores(int[] scores) {}
}
