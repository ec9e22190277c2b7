namespace Surefoot
{
    /// <summary>Whether a run goes on.</summary>
    public enum Outcome
    {
        /// <summary>It goes on.</summary>
        Playing,
        /// <summary>The body touched a goal, having taken all that is required.</summary>
        Won,
        /// <summary>The body touched a hazard or a harmful target, left by a deadly edge, ran out of health or time, or lost an encounter.</summary>
        Died,
    }
}
