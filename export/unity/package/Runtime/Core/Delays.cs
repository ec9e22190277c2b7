namespace Surefoot
{
    /// <summary>How late the bot makes each change of input. A proof covers every choice.</summary>
    public enum Delays
    {
        /// <summary>As soon as the guard is true.</summary>
        Early,
        /// <summary>The whole slack later.</summary>
        Late,
        /// <summary>Anywhere between.</summary>
        Random,
    }
}
