using UnityEngine;

namespace Surefoot
{
    /// <summary>Marks the object that was made from one shape or goal of a level.</summary>
    public sealed class SurefootThing : MonoBehaviour
    {
        /// <summary>The shape's id in the level file.</summary>
        public string id = "";
        /// <summary>"solid", "one_way", "hazard", "ladder", "target", "item" or "goal".</summary>
        public string kind = "";
        /// <summary>A hint for art, such as "spikes" or "coin".</summary>
        public string look = "";
        /// <summary>Whether a target kills on any contact but a landing.</summary>
        public bool harmful;
        /// <summary>Whether a target or item must be taken before the goal counts.</summary>
        public bool required;
    }
}
