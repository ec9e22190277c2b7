namespace Surefoot
{
    /// <summary>How adversaries behave, in a level and in its encounters. A proof covers every way.</summary>
    public enum Tactic
    {
        /// <summary>They go for the player.</summary>
        Chase,
        /// <summary>They go for where the body will be in half a second. A duel's opponent plays perfectly.</summary>
        Intercept,
        /// <summary>They get away from the player, and so does a rally's ball.</summary>
        Flee,
        /// <summary>They go from one end of their range to the other.</summary>
        Patrol,
        /// <summary>They choose at random.</summary>
        Random,
        /// <summary>They keep still.</summary>
        Still,
    }
}
