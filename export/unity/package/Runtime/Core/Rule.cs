using System;

namespace Surefoot
{
    // A part of a move. Each export writes Surefoot's own list of them into Moves.cs, and Body interprets it.
    sealed class Rule
    {
        // The key that turns the move off when it is zero, or null for a move that all players have.
        public PlayerKey Needs;
        // It acts in a tick that begins with all of some facts, none of others, and any of a third set unless that is empty.
        public Fact All, None, Any;
        public RuleAction[] Do;
        // Whether it leaves out all the rules that come later in the tick.
        public bool Ends;

        public bool Applies(Fact facts) => (facts & All) == All && (facts & None) == 0 && (Any == 0 || (facts & Any) != 0);
    }

    // A verb, with whichever of the other fields that takes.
    sealed class RuleAction
    {
        public Verb Verb;
        public PlayerKey Amount, Rate;
        public Counter Counter;
    }

    // A number of the player that a rule reads.
    sealed class PlayerKey
    {
        // Its place in Moves.Keys.
        public int Index;
        public string Name;
        public KeyUnit Unit;
        public Func<Player, double> Read;
    }

    enum KeyUnit { Speed, Rate, Share, Ticks }

    // What is true as a tick begins.
    [Flags]
    enum Fact
    {
        Stands = 1 << 0,
        Climbs = 1 << 1,
        AtLadder = 1 << 2,
        JumpPressed = 1 << 3,
        JumpReleased = 1 << 4,
        Steers = 1 << 5,
        HoldsUpOrDown = 1 << 6,
        HasCoyote = 1 << 7,
        HasAirJump = 1 << 8,
        HasFirstTimer = 1 << 9,
        HasSecondTimer = 1 << 10,
    }

    enum Verb { Steer, Pull, Launch, Throw, ScaleRise, Climb, LetGo, Count, Wind }

    enum Counter { Coyote, AirJumps, FirstTimer, SecondTimer }
}
